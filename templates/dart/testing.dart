/// Responses for a mock to return.
library;

import 'src/tables.dart';
import 'src/write.dart';

export 'src/write.dart' show ApiResponse, FieldSample;

/// The response that the server sends for [code].
///
/// A required value that [context] leaves out is 1 for a number, `true` for a
/// boolean, and otherwise the key's own name. Throws an [ArgumentError] if the
/// server could never send it.
ApiResponse buildResponse(
  String code, {
  Map<String, Object?> context = const {},
  String requestId = sampleRequestId,
  Duration? retryAfter,
  List<FieldSample> fields = const [],
}) => Writer(client, requestId).write(code, context, retryAfter, fields);
