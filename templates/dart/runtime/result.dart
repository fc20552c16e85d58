/// What a boundary makes of a response: an [ApiResult], or [ApiHandled].
sealed class ApiBoundaryResult {
  const ApiBoundaryResult();
}

/// What a response comes to.
sealed class ApiResult extends ApiBoundaryResult {
  const ApiResult();
}

/// The operation succeeded.
final class ApiSuccess extends ApiResult {
  const ApiSuccess(this.data);

  /// Decoded JSON, for the app's own `fromJson`.
  final Object? data;
}

/// The operation failed with an error that this build knows exactly.
final class ApiFailure extends ApiResult {
  const ApiFailure(this.error);

  /// A code under `handles` has a subclass of its own.
  final ErrorData error;
}

/// The operation failed with an error that is newer than this build, or has
/// changed since.
final class ApiUnrecognized extends ApiResult {
  const ApiUnrecognized(this.error);

  /// Its action and request id are still of use.
  final ErrorData error;
}

/// The API did not answer: the body is a proxy's page, say, or has no code.
final class ApiTransport extends ApiResult {
  const ApiTransport(this.status);

  /// The response's HTTP status.
  final int status;
}

/// The operation failed and a global handler has dealt with it. Nothing is left
/// to show.
final class ApiHandled extends ApiBoundaryResult {
  const ApiHandled(this.action, this.requestId);

  /// The action whose handler ran.
  final String action;

  /// Finds this request in the server's logs.
  final String requestId;
}

/// An error as the server sends it.
base class ErrorData {
  const ErrorData({
    required this.errorCode,
    required this.errorSource,
    required this.errorAction,
    this.errorContext = const {},
    this.requestId = '',
    this.message,
    this.retryAfter,
    this.fields = const [],
  });

  /// A copy of [error].
  ErrorData.from(ErrorData error)
    : this(
        errorCode: error.errorCode,
        errorSource: error.errorSource,
        errorAction: error.errorAction,
        errorContext: error.errorContext,
        requestId: error.requestId,
        message: error.message,
        retryAfter: error.retryAfter,
        fields: error.fields,
      );

  /// What went wrong. Feature code matches on a subclass and leaves this alone.
  final String errorCode;

  /// The server domain that raised it.
  final String errorSource;

  /// What the client should do about it. Branch on this first.
  final String errorAction;

  /// The values that its message shows.
  final Map<String, Object?> errorContext;

  /// Finds this request in the server's logs.
  final String requestId;

  /// The server's own text, if the wire has one. It may not be fit to show.
  final String? message;

  /// How long to wait, if the reader was given a `Retry-After` header.
  final Duration? retryAfter;

  /// Its errors about single fields.
  final List<FieldError> fields;

  @override
  String toString() => '$errorCode ($requestId)';
}

/// An error about one field of the request.
final class FieldError {
  const FieldError(this.pointer, this.error);

  /// Where the field is, as a JSON pointer.
  final String pointer;

  /// What is wrong with it.
  final ErrorData error;
}

/// Deals with an error for the whole app. It is not awaited.
typedef ApiErrorHandler = void Function(ErrorData error);

/// Reads a response, and gives [ApiHandled] once a global handler has run.
typedef ApiBoundary =
    ApiBoundaryResult Function(
      int status,
      Object? body, [
      Map<String, String> headers,
    ]);

/// Gives a failure, recognized or not, to the handler for its action, if any.
ApiBoundaryResult handleGlobally(
  ApiResult result,
  Map<String, ApiErrorHandler?> handlers,
) {
  if (result case ApiFailure(:final error) || ApiUnrecognized(:final error)) {
    if (handlers[error.errorAction] case final handler?) {
      handler(error);
      return ApiHandled(error.errorAction, error.requestId);
    }
  }
  return result;
}
