# Only `serve --sandbox` has these routes.
operations:
  createSandboxMember:
    route: POST /sandbox/members
    surfaces: [MOBILE_APP]
  signInSandboxMember:
    route: POST /sandbox/members/{memberId}/tokens
    surfaces: [MOBILE_APP]
  createSandboxAdmin:
    route: POST /sandbox/admins
    surfaces: [ADMIN_WEB]
  expireSandboxToken:
    route: POST /sandbox/members/me/expire
    surfaces: [MOBILE_APP]
    errors: [memberToken]
  createSandboxPurchase:
    route: POST /sandbox/purchases
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCreation]
  createSandboxPromotion:
    route: POST /sandbox/promotions
    surfaces: [ADMIN_WEB]
    errors: [promotionSending]
  setSandboxReceiver:
    route: PUT /sandbox/receiver
    surfaces: [ADMIN_WEB]
  setSandboxProviders:
    route: PUT /sandbox/providers
    surfaces: [ADMIN_WEB]
