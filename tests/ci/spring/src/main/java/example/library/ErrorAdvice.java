package example.library;

import jakarta.servlet.http.HttpServletRequest;
import java.time.Instant;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;

@RestControllerAdvice
class ErrorAdvice {
  record ErrorResponse(Instant timestamp, int status, String error, String code, String message, String path) {}

  @ExceptionHandler
  ResponseEntity<ErrorResponse> business(BusinessException exception, HttpServletRequest request) {
    var status = exception.error.status;
    var body = new ErrorResponse(
        Instant.now(), status.value(), status.getReasonPhrase(),
        exception.error.code, exception.getMessage(), request.getRequestURI());
    return ResponseEntity.status(status).body(body);
  }

  @ExceptionHandler(MethodArgumentTypeMismatchException.class)
  ResponseEntity<ErrorResponse> invalid(HttpServletRequest request) {
    return business(new BusinessException(ErrorCode.INVALID_INPUT), request);
  }
}
