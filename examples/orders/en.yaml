api:
  error:
    fallback: Something went wrong.
auth:
  token_invalid: Please sign in.
order:
  not_found: We could not find this order.
  out_of_stock: "{available, plural, =0 {This is sold out.} one {Only # is left.} other {Only # are left.}}"
server:
  request_invalid: Please check what you entered.
  unexpected: That did not work. Please try again.
