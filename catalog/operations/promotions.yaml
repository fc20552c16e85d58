operations:
  sendPromotion:
    route: POST /promotions
    surfaces: [ADMIN_WEB]
    errors: [configuredToken, promotionSending]
  listPromotions:
    route: GET /promotions
    surfaces: [ADMIN_WEB]
    errors: [configuredToken]
  getPromotion:
    route: GET /promotions/{promotionId}
    surfaces: [ADMIN_WEB]
    errors: [configuredToken, PROMOTION_NOT_FOUND]
  openPromotionSession:
    route: POST /promotions/{promotionId}/signer-sessions
    surfaces: [ADMIN_WEB]
    errors: [configuredToken, PROMOTION_NOT_FOUND, PROMOTION_SIGN_UNAVAILABLE]
