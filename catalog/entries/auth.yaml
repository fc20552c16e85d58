errors:
  AUTH_TOKEN_INVALID:
    source: AUTH
    surfaces: [MOBILE_APP, ADMIN_WEB]
    action: LOGIN_REQUIRED
    messageKey: api.error.auth.token_invalid
  AUTH_TOKEN_EXPIRED:
    source: AUTH
    surfaces: [MOBILE_APP]
    action: LOGIN_REQUIRED
    messageKey: api.error.auth.token_expired
  AUTH_SIGNER_SESSION_EXPIRED:
    source: AUTH
    surfaces: [MOBILE_APP]
    action: LOGIN_REQUIRED
    messageKey: api.error.auth.signer_session_expired

errorSets:
  memberToken: [AUTH_TOKEN_INVALID, AUTH_TOKEN_EXPIRED]
  signerSession: [AUTH_TOKEN_INVALID, AUTH_SIGNER_SESSION_EXPIRED]
  configuredToken: [AUTH_TOKEN_INVALID]
