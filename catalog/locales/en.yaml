api:
  error:
    fallback: Something went wrong.
    admin_fallback: Something went wrong. The server log has the details under the request id.
    auth:
      token_invalid: Please sign in.
      token_expired: Your sign-in has expired. Please sign in again.
      signer_session_expired: Your signing session has ended. Please open the contract again.
    contract:
      not_found: We could not find this contract.
      identity_required: Please verify your identity to sign this contract.
      signature_required: Please add your signature.
      deadline_passed: The deadline for signing has passed.
      cancelled: The sender cancelled this contract.
      already_completed: This contract is signed and can no longer change.
      request_conflict: This request key was used for other content.
      result_not_ready: This contract is not signed yet.
    job:
      not_in_review: This job is not waiting for review.
    member:
      auth_review_limit_exceeded: "You can ask for {limit, plural, one {# identity review} other {# identity reviews}} at most."
    payment:
      product_unknown: This product is not on sale.
      pending: Your payment is still being processed. Please check again in a moment.
      provider_unavailable: We could not confirm your payment. Please try again; you will not be charged twice.
      provider_not_configured: This way to pay is not available.
      in_review: We received your payment but could not add the cans. Our team will look into it; please do not pay again.
      already_refunded: This payment has already been refunded.
      not_refundable: Only a paid charge can be refunded.
    promotion:
      not_found: We could not find this promotion.
      already_sent: This employee already has a different notice for the period.
      deadline_passed: The deadline must be in the future.
      too_long: This notice is too long to send for signature.
      sign_unavailable: The signing service did not answer. Please try again.
    request_param:
      invalid: Please check what you entered.
    server:
      unexpected: That did not work. Please try again.
can:
  charge:
    invalid_payment_info: The payment details are not valid.
