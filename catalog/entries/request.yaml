errors:
  REQUEST_PARAM_INVALID:
    source: REQUEST_PARAM
    surfaces: [SHARED_API]
    action: FIX_REQUEST
    messageKey: api.error.request_param.invalid
  SERVER_UNEXPECTED:
    source: SERVER
    surfaces: [SHARED_API]
    action: RETRY
    messageKey: api.error.server.unexpected
