operations:
  listProducts:
    route: GET /products
    surfaces: [MOBILE_APP]

  createCharge:
    route: POST /charge
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCreation]
  createPayverseCharge:
    route: POST /charge/payverse
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCreation]
  createAppleCharge:
    route: POST /charge/apple
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCreation]

  verifyCharge:
    route: POST /charge/verify
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCompletion]
    handles: &completion
      PAYMENT_PENDING: Keep the proof, show the payment as under way and ask again later.
  verifyHectoCharge:
    route: POST /charge/verify/hecto
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCompletion]
    handles: *completion
  verifyPayverseCharge:
    route: POST /charge/payverse/verify
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCompletion]
    handles: *completion
  verifyAppleCharge:
    route: POST /charge/apple/verify
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCompletion]
    handles: *completion
  completeGoogleCharge:
    route: POST /charge/google
    surfaces: [MOBILE_APP]
    errors: [memberToken, chargeCompletion, PAYMENT_PRODUCT_UNKNOWN]
    handles: *completion

  listCharges:
    route: GET /admin/charges
    surfaces: [ADMIN_WEB]
    errors: [configuredToken]
  refundCharge:
    route: POST /admin/charges/{chargeId}/refund
    surfaces: [ADMIN_WEB]
    errors: [configuredToken, PAYMENT_INFO_INVALID, PAYMENT_ALREADY_REFUNDED, PAYMENT_NOT_REFUNDABLE]
    handles:
      PAYMENT_ALREADY_REFUNDED: Reload the list, which is out of date.
