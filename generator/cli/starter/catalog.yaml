# yaml-language-server: $schema=catalog.schema.json
format: 1
name: My API
version: 0.1.0
wire: problem

# The server's domains, each with what it owns. A code starts with its source.
sources:
  AUTH: Signing in and staying signed in.
  ORDER: Orders and their stock.
  REQUEST_PARAM: Validation that every request shares.
  SERVER: Failures that belong to no domain.

contextKeys:
  available: number

# Surfaces: MOBILE_APP, ADMIN_WEB, or SHARED_API for both.
# Actions: RETRY, FIX_REQUEST, LOGIN_REQUIRED or CONTACT_SUPPORT.
errors:
  AUTH_TOKEN_EXPIRED:
    source: AUTH
    surfaces: [SHARED_API]
    action: LOGIN_REQUIRED
    status: 401
    messageKey: api.error.auth.token_expired
  ORDER_OUT_OF_STOCK:
    source: ORDER
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    status: 409
    messageKey: api.error.order.out_of_stock
    messageArgContextKeys: [available]
  REQUEST_PARAM_INVALID:
    source: REQUEST_PARAM
    surfaces: [SHARED_API]
    action: FIX_REQUEST
    status: 400
    messageKey: api.error.request_param.invalid
  SERVER_UNEXPECTED:
    source: SERVER
    surfaces: [SHARED_API]
    action: RETRY
    status: 500
    messageKey: api.error.server.unexpected

# Every operation can send these two.
boundary:
  invalidRequest: REQUEST_PARAM_INVALID
  unexpected: SERVER_UNEXPECTED

errorSets:
  authenticated: [AUTH_TOKEN_EXPIRED]

operations:
  placeOrder:
    route: POST /orders
    surfaces: [MOBILE_APP]
    errors: [authenticated, ORDER_OUT_OF_STOCK]
    handles:
      ORDER_OUT_OF_STOCK: Offer to order what is left.

locales:
  en: locales/en.yaml

targets:
  rust: { out: ../generated/errors.rs }
  typescript: { out: ../generated/typescript, package: "@my/api-contracts" }
  openapi: { out: ../generated/openapi.json }
  docs: { out: ../generated/docs }
