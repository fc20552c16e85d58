import 'dart:convert';
import 'dart:typed_data';

import 'contract.dart';
import 'headers.dart';
import 'result.dart';
import 'template.dart';

const _noContent = 204;

/// Sorts one response into one of the four results.
final class Reader {
  const Reader(this._contract, this._status, this._headers, this._typed);

  final Contract _contract;
  final int _status;
  final Map<String, String> _headers;

  /// Gives a known error its own type, if it has one.
  final ErrorData Function(ErrorData) _typed;

  bool get _is2xx => _status >= 200 && _status < 300;

  ApiResult read(Object? body) {
    final Object? json;
    try {
      json = _parse(body);
    } on FormatException {
      return ApiTransport(_status);
    }
    return _success(json) ??
        (_contract.isEnvelope ? _envelopeFailure(json) : _failure(json)) ??
        ApiTransport(_status);
  }

  ApiResult? _success(Object? json) {
    if (!_is2xx) return null;
    final slots = _contract.success.capture(json);
    if (_contract.isEnvelope && !slots.containsKey('data')) return null;
    final isMarked = _contract.successMarks?.hasConstants(json) ?? true;
    final isEmpty = _status == _noContent && json == null;
    return isMarked || isEmpty ? ApiSuccess(slots['data']) : null;
  }

  /// The envelope's error says all about itself.
  ApiResult? _envelopeFailure(Object? json) {
    if (!_is2xx || !_contract.failure.hasConstants(json)) return null;
    final sent = _contract.failure.capture(json);
    if (sent case {
      'code': final String code,
      'source': final String source,
      'action': final String action,
      'requestId': final String requestId,
    }) {
      final context = sent['context'];
      final error = ErrorData(
        errorCode: code,
        errorSource: source,
        errorAction: action,
        errorContext: context is Members ? context : const {},
        requestId: requestId,
      );
      final isExact = switch (json) {
        Members(length: 2) && {'error': Members(length: 5)} =>
          context is Members && _contract.knows(error),
        _ => false,
      };
      return isExact ? ApiFailure(_typed(error)) : ApiUnrecognized(error);
    }
    return null;
  }

  ApiResult? _failure(Object? json) {
    if (json is! Members && json is! List<Object?>) return null;
    final sent = _contract.failure.capture(json);
    final requestId =
        scalarText(sent['requestId']) ??
        headerOf(_headers, 'x-request-id') ??
        '';
    final items = sent['fields'];
    final error = _identified(
      sent,
      _status,
      requestId,
      retryAfter: retryDelay(headerOf(_headers, 'retry-after') ?? ''),
      fields: [
        if (items is List<Object?>)
          ...items.map((it) => _field(it, requestId)).nonNulls,
      ],
    );
    if (_contract.knows(error)) return ApiFailure(_typed(error));
    return error.errorCode.isEmpty ? null : ApiUnrecognized(error);
  }

  FieldError? _field(Object? item, String requestId) {
    final sent = _contract.field?.capture(item) ?? const {};
    final pointer = scalarText(sent['pointer']);
    if (pointer == null) return null;
    // The response's status is its failure's, and says nothing of a field's.
    final status = int.tryParse(scalarText(sent['status']) ?? '');
    final error = _identified(
      sent,
      status,
      scalarText(sent['requestId']) ?? requestId,
    );
    return FieldError(pointer, _contract.knows(error) ? _typed(error) : error);
  }

  /// The catalog's error that [sent] is, or else one under its code as sent.
  ErrorData _identified(
    Members sent,
    int? status,
    String requestId, {
    Duration? retryAfter,
    List<FieldError> fields = const [],
  }) {
    final code = scalarText(sent['code']) ?? '';
    final known = _contract.identify(code, status);
    final context = switch (sent['context']) {
      final Members values => values,
      _ => const <String, Object?>{},
    };
    // A foreign code that is spelled like a catalog's name must not pass for it.
    final source = _contract.errors.containsKey(code)
        ? null
        : scalarText(sent['source']);
    return ErrorData(
      errorCode: known?.name ?? code,
      errorSource: known?.source ?? source ?? '',
      errorAction:
          known?.action ??
          scalarText(sent['action']) ??
          _contract.actionFor(_status),
      errorContext: known == null
          ? context
          : declaredValues(_contract.sentKeys(known), context),
      requestId: requestId,
      message: scalarText(sent['message']),
      retryAfter: retryAfter,
      fields: fields,
    );
  }
}

/// An empty body is `null`.
Object? _parse(Object? body) {
  final text = body is Uint8List
      ? utf8.decode(body, allowMalformed: true)
      : body;
  if (text is! String) return text;
  final json = text.startsWith('\uFEFF') ? text.substring(1) : text;
  return json.isEmpty ? null : jsonDecode(json);
}
