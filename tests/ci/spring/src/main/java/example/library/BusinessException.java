package example.library;

class BusinessException extends RuntimeException {
  final ErrorCode error;

  BusinessException(ErrorCode error, Object... values) {
    super(error.message.formatted(values));
    this.error = error;
  }
}
