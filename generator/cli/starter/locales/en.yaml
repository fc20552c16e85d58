# Messages are ICU MessageFormat. Quote one that starts with `{` or holds ` #`.
api:
  error:
    fallback: Something went wrong.
    auth:
      token_expired: Please sign in again.
    order:
      out_of_stock: "{available, plural, =0 {This is sold out} one {Only # item is left} other {Only # items are left}}."
    request_param:
      invalid: Please check what you entered.
    server:
      unexpected: That did not work. Please try again.
