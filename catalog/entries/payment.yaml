errors:
  # One code for a missing charge, another member's and a bad proof, so that none can be told apart.
  PAYMENT_INFO_INVALID:
    source: PAYMENT
    surfaces: [MOBILE_APP, ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: can.charge.invalid_payment_info
  PAYMENT_PRODUCT_UNKNOWN:
    source: PAYMENT
    surfaces: [MOBILE_APP]
    action: FIX_REQUEST
    messageKey: api.error.payment.product_unknown
  PAYMENT_PENDING:
    source: PAYMENT
    surfaces: [MOBILE_APP]
    action: RETRY
    messageKey: api.error.payment.pending
  PAYMENT_PROVIDER_UNAVAILABLE:
    source: PAYMENT
    surfaces: [MOBILE_APP]
    action: RETRY
    messageKey: api.error.payment.provider_unavailable
  PAYMENT_PROVIDER_NOT_CONFIGURED:
    source: PAYMENT
    surfaces: [MOBILE_APP]
    action: CONTACT_SUPPORT
    messageKey: api.error.payment.provider_not_configured
  PAYMENT_IN_REVIEW:
    source: PAYMENT
    surfaces: [MOBILE_APP]
    action: CONTACT_SUPPORT
    messageKey: api.error.payment.in_review
  PAYMENT_ALREADY_REFUNDED:
    source: PAYMENT
    surfaces: [MOBILE_APP, ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: api.error.payment.already_refunded
  PAYMENT_NOT_REFUNDABLE:
    source: PAYMENT
    surfaces: [ADMIN_WEB]
    action: FIX_REQUEST
    messageKey: api.error.payment.not_refundable

errorSets:
  chargeCreation: [PAYMENT_PRODUCT_UNKNOWN, PAYMENT_PROVIDER_NOT_CONFIGURED]
  chargeCompletion:
    - PAYMENT_INFO_INVALID
    - PAYMENT_PENDING
    - PAYMENT_PROVIDER_UNAVAILABLE
    - PAYMENT_PROVIDER_NOT_CONFIGURED
    - PAYMENT_IN_REVIEW
    - PAYMENT_ALREADY_REFUNDED
