api:
  error:
    fallback: 문제가 생겼어요.
    admin_fallback: 문제가 생겼어요. 요청 ID로 서버 로그를 확인해 주세요.
    auth:
      token_invalid: 로그인이 필요해요.
      token_expired: 로그인이 만료됐어요. 다시 로그인해 주세요.
      signer_session_expired: 서명할 수 있는 시간이 지났어요. 계약서를 다시 열어 주세요.
    contract:
      not_found: 계약서를 찾을 수 없어요.
      identity_required: 본인 인증을 마친 뒤에 서명해 주세요.
      signature_required: 서명을 입력해 주세요.
      deadline_passed: 서명 기한이 지났어요.
      cancelled: 보낸 사람이 취소한 계약이에요.
      already_completed: 이미 체결된 계약이라 바꿀 수 없어요.
      request_conflict: 다른 내용에 이미 사용한 요청 키예요.
      result_not_ready: 아직 체결되지 않은 계약이에요.
    job:
      not_in_review: 검토를 기다리는 작업이 아니에요.
    member:
      auth_review_limit_exceeded: "인증 심사는 {limit}번까지 요청할 수 있어요."
    payment:
      product_unknown: 판매하지 않는 상품이에요.
      pending: 결제가 아직 진행 중이에요. 잠시 후 다시 확인해 주세요.
      provider_unavailable: 결제를 확인하지 못했어요. 두 번 결제되지 않으니 다시 시도해 주세요.
      provider_not_configured: 지금은 사용할 수 없는 결제 수단이에요.
      in_review: 결제는 확인했지만 캔을 충전하지 못했어요. 담당자가 확인할 예정이니 다시 결제하지 마세요.
      already_refunded: 이미 환불된 결제예요.
      not_refundable: 결제가 끝난 충전만 환불할 수 있어요.
    promotion:
      not_found: 연차 사용촉진 내역을 찾을 수 없어요.
      already_sent: 이 직원에게는 같은 기간에 다른 내용의 안내를 이미 보냈어요.
      deadline_passed: 서명 기한은 지금보다 나중이어야 해요.
      too_long: 안내문이 너무 길어서 보낼 수 없어요.
      sign_unavailable: 전자서명 서비스가 응답하지 않아요. 다시 시도해 주세요.
    request_param:
      invalid: 입력한 내용을 확인해 주세요.
    server:
      unexpected: 처리하지 못했어요. 다시 시도해 주세요.
can:
  charge:
    invalid_payment_info: 결제 정보가 올바르지 않아요.
