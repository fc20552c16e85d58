errors:
  PROMOTION_NOT_FOUND:
    source: PROMOTION
    surfaces: [ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: api.error.promotion.not_found
  PROMOTION_ALREADY_SENT:
    source: PROMOTION
    surfaces: [ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: api.error.promotion.already_sent
  PROMOTION_SIGN_UNAVAILABLE:
    source: PROMOTION
    surfaces: [ADMIN_WEB]
    action: RETRY
    messageKey: api.error.promotion.sign_unavailable

errorSets:
  promotionSending: [PROMOTION_ALREADY_SENT, PROMOTION_SIGN_UNAVAILABLE]
