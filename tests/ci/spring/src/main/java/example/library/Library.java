package example.library;

import java.util.Map;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

/** A service with one member, whose only book is on loan. */
@SpringBootApplication
@RestController
public class Library {
  public static void main(String[] arguments) {
    SpringApplication.run(Library.class, arguments);
  }

  @GetMapping("/members/{id}")
  Map<String, Object> member(@PathVariable long id) {
    if (id != 1) throw new BusinessException(ErrorCode.MEMBER_NOT_FOUND, id);
    return Map.of("id", id, "shelf", "A3");
  }

  @PostMapping("/loans")
  void borrow(@RequestHeader(required = false) String authorization) {
    throw new BusinessException(authorization == null ? ErrorCode.SIGN_IN_NEEDED : ErrorCode.BOOK_ON_LOAN);
  }
}
