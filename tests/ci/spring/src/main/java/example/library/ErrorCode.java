package example.library;

import org.springframework.http.HttpStatus;

public enum ErrorCode {
  INVALID_INPUT(HttpStatus.BAD_REQUEST, "C001", "Check what you entered."),
  MEMBER_NOT_FOUND(HttpStatus.NOT_FOUND, "M001", "There is no member %d."),
  SIGN_IN_NEEDED(HttpStatus.UNAUTHORIZED, "M002", "Please sign in."),
  BOOK_ON_LOAN(HttpStatus.CONFLICT, "B001", "This book is on loan.");

  final HttpStatus status;
  final String code;
  final String message;

  ErrorCode(HttpStatus status, String code, String message) {
    this.status = status;
    this.code = code;
    this.message = message;
  }
}
