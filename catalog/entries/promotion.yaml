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
  PROMOTION_DEADLINE_PASSED:
    source: PROMOTION
    surfaces: [ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: api.error.promotion.deadline_passed
  PROMOTION_TOO_LONG:
    source: PROMOTION
    surfaces: [ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: api.error.promotion.too_long
  PROMOTION_SIGN_UNAVAILABLE:
    source: PROMOTION
    surfaces: [ADMIN_WEB]
    action: RETRY
    messageKey: api.error.promotion.sign_unavailable

errorSets:
  promotionSending:
    - PROMOTION_ALREADY_SENT
    - PROMOTION_DEADLINE_PASSED
    - PROMOTION_TOO_LONG
    - PROMOTION_SIGN_UNAVAILABLE
