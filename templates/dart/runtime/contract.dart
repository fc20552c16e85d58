import 'result.dart';
import 'template.dart';

final _requestId = RegExp(
  r'^req_[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$',
);

/// One public value of an error.
final class Key {
  Key(this.name, String kind)
    : kind = kind.replaceAll('?', ''),
      isOptional = kind.endsWith('?');

  final String name;
  final String kind;
  final bool isOptional;

  bool admits(Object? value) => switch (value) {
    String() => kind == 'string' || kind == 'either',
    num() => value.isFinite && (kind == 'number' || kind == 'either'),
    bool() => kind == 'boolean',
    List<Object?>() => kind == 'strings' && value.every((it) => it is String),
    _ => false,
  };
}

/// One error of the catalog.
final class Descriptor {
  Descriptor(this.name, List<Object?> row)
    : source = row[0] as String,
      action = row[1] as String,
      status = row[2] as int?,
      code = row[3],
      keys = [
        for (final MapEntry(:key, :value) in (row[4] as Members).entries)
          Key(key, value as String),
      ];

  final String name;
  final String source;
  final String action;
  final int? status;

  /// What stands for it on the wire, if anything does.
  final Object? code;
  final List<Key> keys;
}

/// The API's bodies, and the errors that reach this client.
final class Contract {
  Contract(Members table)
    : isEnvelope = table['isEnvelope'] as bool,
      sendsContext = table['sendsContext'] as bool,
      success = Template.parse(table['success']),
      successMarks = table['successMarks'] == null
          ? null
          : Template.parse(table['successMarks']),
      failure = Template.parse(table['failure']),
      field = table['field'] == null ? null : Template.parse(table['field']),
      contentType = table['contentType'] as String,
      sampleStatus = table['sampleStatus'] as int,
      reasons = (table['reasons'] as Members).cast(),
      _actions = (table['actions'] as Members).cast(),
      errors = (table['errors'] as Members).map(
        (name, row) => MapEntry(name, Descriptor(name, row as List<Object?>)),
      ) {
    for (final error in errors.values) {
      (_byCode[scalarText(error.code) ?? ''] ??= []).add(error);
    }
  }

  /// The envelope alone is read exactly, and only under 2xx.
  final bool isEnvelope;
  final bool sendsContext;
  final Template success;

  /// The constants of a success that no failure has. With none, any 2xx is one.
  final Template? successMarks;
  final Template failure;
  final Template? field;
  final String contentType;
  final int sampleStatus;
  final Map<String, String> reasons;
  final Map<String, Descriptor> errors;
  final Map<String, String> _actions;
  final _byCode = <String, List<Descriptor>>{};

  /// The status only chooses among several, so a gateway may change it.
  Descriptor? identify(String code, int? status) {
    final alike = _byCode[code] ?? const [];
    if (alike.length == 1 && code.isNotEmpty) return alike.single;
    return alike
        .where((it) => status != null && it.status == status)
        .firstOrNull;
  }

  /// The action for an unknown code whose body names none.
  String actionFor(int status) =>
      _actions['$status'] ??
      _actions['${status ~/ 100}xx'] ??
      _actions['default'] ??
      '';

  List<Key> sentKeys(Descriptor error) => sendsContext ? error.keys : const [];

  bool admitsRequestId(String id) => !isEnvelope || _requestId.hasMatch(id);

  /// Whether [error] is exactly one of the catalog's.
  bool knows(ErrorData error) {
    final known = errors[error.errorCode];
    return known != null &&
        known.source == error.errorSource &&
        known.action == error.errorAction &&
        admitsRequestId(error.requestId) &&
        fits(sentKeys(known), error.errorContext);
  }
}

/// Those of [values] that [keys] declare, and that are of their kind.
Members declaredValues(List<Key> keys, Members values) => {
  for (final key in keys)
    if (key.admits(values[key.name])) key.name: values[key.name],
};

/// Whether [values] has each required key, and only what is declared.
bool fits(List<Key> keys, Members values) =>
    declaredValues(keys, values).length == values.length &&
    keys.every((key) => key.isOptional || values.containsKey(key.name));
