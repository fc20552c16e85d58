# The catalog behind the examples in the documentation.
format: 1
name: Reviews
version: 1.0.0

sources:
  AUTH: Sessions and their tokens.
  MEMBER: Members and the reviews of their identity.
  REQUEST_PARAM: The shape of any request.
  SERVER: The server itself.

contextKeys:
  limit: number
  decidedOn: string

errors:
  AUTH_TOKEN_EXPIRED:
    source: AUTH
    surfaces: [SHARED_API]
    action: LOGIN_REQUIRED
    messageKey: auth.token_expired
  MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED:
    source: MEMBER
    surfaces: [MOBILE_APP]
    action: CONTACT_SUPPORT
    messageKey: member.review_limit
    messageArgContextKeys: [limit]
  MEMBER_REVIEW_ALREADY_DECIDED:
    source: MEMBER
    surfaces: [ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: member.review_decided
    messageArgContextKeys: [decidedOn]
  REQUEST_PARAM_INVALID:
    source: REQUEST_PARAM
    surfaces: [SHARED_API]
    action: FIX_REQUEST
    messageKey: request.invalid
  SERVER_UNEXPECTED:
    source: SERVER
    surfaces: [SHARED_API]
    action: RETRY
    messageKey: server.unexpected

boundary:
  invalidRequest: REQUEST_PARAM_INVALID
  unexpected: SERVER_UNEXPECTED

errorSets:
  authenticated: [AUTH_TOKEN_EXPIRED]
  deciding: [authenticated, MEMBER_REVIEW_ALREADY_DECIDED]

operations:
  requestAuthReview:
    route: POST /members/me/auth-reviews
    surfaces: [MOBILE_APP]
    errors: [authenticated, MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED]
  decideAuthReview:
    route: PUT /admin/auth-reviews/{reviewId}
    surfaces: [ADMIN_WEB]
    errors: [deciding]
  listReviewKinds:
    route: GET /auth-review-kinds
    surfaces: [SHARED_API]
    errors: []
