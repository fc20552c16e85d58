# The catalog behind the examples that have real statuses.
format: 1
name: Shop
version: 1.0.0
wire: problem

sources:
  AUTH: Sessions and their tokens.
  PHOTO: Photos of the goods.
  REQUEST_PARAM: The shape of any request.
  SERVER: The server itself.

contextKeys:
  limit: number

errors:
  AUTH_TOKEN_EXPIRED:
    { source: AUTH, surfaces: [SHARED_API], action: LOGIN_REQUIRED, messageKey: expired, status: 401 }
  PHOTO_CAPTION_TOO_LONG:
    { source: PHOTO, surfaces: [MOBILE_APP], action: FIX_REQUEST, messageKey: caption, status: 422,
      messageArgContextKeys: [limit] }
  PHOTO_NOT_FOUND:
    { source: PHOTO, surfaces: [MOBILE_APP], action: FIX_REQUEST, messageKey: missing, status: 404 }
  PHOTO_STORE_BUSY:
    { source: PHOTO, surfaces: [MOBILE_APP], action: RETRY, messageKey: busy, status: 429 }
  REQUEST_PARAM_INVALID:
    { source: REQUEST_PARAM, surfaces: [SHARED_API], action: FIX_REQUEST, messageKey: invalid, status: 400 }
  SERVER_UNEXPECTED:
    { source: SERVER, surfaces: [SHARED_API], action: RETRY, messageKey: api.error.fallback, status: 500 }

boundary:
  invalidRequest: REQUEST_PARAM_INVALID
  unexpected: SERVER_UNEXPECTED

operations:
  addPhoto:
    route: POST /photos
    surfaces: [MOBILE_APP]
    errors: [AUTH_TOKEN_EXPIRED, PHOTO_CAPTION_TOO_LONG, PHOTO_STORE_BUSY]
  getPhoto:
    route: GET /photos/{id}
    surfaces: [MOBILE_APP]
    errors: [AUTH_TOKEN_EXPIRED, PHOTO_NOT_FOUND]

locales:
  en: en.yaml
