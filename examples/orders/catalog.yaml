format: 1
name: Orders API
version: 1.0.0

sources:
  AUTH: Sign-in and tokens.
  ORDER: Orders and their stock.
  SERVER: Failures that belong to no domain.

contextKeys:
  available: number

errors:
  AUTH_TOKEN_INVALID:
    source: AUTH
    surfaces: [MOBILE_APP]
    action: LOGIN_REQUIRED
    messageKey: auth.token_invalid
  ORDER_NOT_FOUND:
    source: ORDER
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: order.not_found
  ORDER_OUT_OF_STOCK:
    source: ORDER
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: order.out_of_stock
    messageArgContextKeys: [available]
  SERVER_REQUEST_INVALID:
    source: SERVER
    surfaces: [SHARED_API]
    action: FIX_REQUEST
    messageKey: server.request_invalid
  SERVER_UNEXPECTED:
    source: SERVER
    surfaces: [SHARED_API]
    action: RETRY
    messageKey: server.unexpected

boundary:
  invalidRequest: SERVER_REQUEST_INVALID
  unexpected: SERVER_UNEXPECTED

errorSets:
  signedIn: [AUTH_TOKEN_INVALID]

operations:
  placeOrder:
    route: POST /orders
    surfaces: [MOBILE_APP]
    errors: [signedIn, ORDER_OUT_OF_STOCK]
    handles:
      ORDER_OUT_OF_STOCK: Offer to order what is left.
  getOrder:
    route: GET /orders/{orderId}
    surfaces: [MOBILE_APP]
    errors: [signedIn, ORDER_NOT_FOUND]

defaultLocale: en
locales:
  en: en.yaml
