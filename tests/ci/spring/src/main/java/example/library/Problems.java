package example.library;

import java.net.URI;
import java.util.Map;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Says what Spring makes of a body in RFC 9457's format. */
@RestController
class Problems {
  record Parsed(URI type, String title, int status, String detail, Map<String, Object> extensions) {}

  @PostMapping("/problems")
  Parsed parse(@RequestBody ProblemDetail it) {
    return new Parsed(it.getType(), it.getTitle(), it.getStatus(), it.getDetail(), it.getProperties());
  }
}
