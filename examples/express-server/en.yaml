api.error.fallback: Something went wrong.
auth.token_invalid: Please sign in again.
order.not_found: There is no such order.
order.out_of_stock: "Only {available, plural, one {# is} other {# are}} left."
server.request_invalid: Check what you entered.
server.unexpected: Something went wrong on our side. Try again.
