format: 1
name: Shop
version: 1.0.0
wire: problem

sources:
  AUTH: Signing in.
  ORDER: Orders and their stock.
  SERVER: Failures that belong to no domain.

contextKeys:
  available: number

errors:
  AUTH_TOKEN_INVALID:
    { source: AUTH, surfaces: [MOBILE_APP], action: LOGIN_REQUIRED, status: 401, messageKey: auth.token_invalid }
  ORDER_NOT_FOUND:
    { source: ORDER, surfaces: [MOBILE_APP], action: FIX_REQUEST, status: 404, messageKey: order.not_found }
  ORDER_OUT_OF_STOCK:
    { source: ORDER, surfaces: [MOBILE_APP], action: FIX_REQUEST, status: 409, messageKey: order.out_of_stock,
      messageArgContextKeys: [available] }
  SERVER_REQUEST_INVALID:
    { source: SERVER, surfaces: [SHARED_API], action: FIX_REQUEST, status: 400, messageKey: server.request_invalid }
  SERVER_UNEXPECTED:
    { source: SERVER, surfaces: [SHARED_API], action: RETRY, status: 500, messageKey: server.unexpected }

boundary:
  invalidRequest: SERVER_REQUEST_INVALID
  unexpected: SERVER_UNEXPECTED

operations:
  placeOrder:
    route: POST /orders
    surfaces: [MOBILE_APP]
    errors: [AUTH_TOKEN_INVALID, ORDER_OUT_OF_STOCK]
    handles:
      ORDER_OUT_OF_STOCK: Order what is left.
  getOrder:
    route: GET /orders/{orderId}
    surfaces: [MOBILE_APP]
    errors: [AUTH_TOKEN_INVALID, ORDER_NOT_FOUND]

locales:
  en: en.yaml

targets:
  node: { out: server/generated/errors.ts, framework: express }
  typescript: { out: client/generated }

verify:
  server: [server]
  clients:
    MOBILE_APP: [client]
