errors:
  MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED:
    source: MEMBER
    surfaces: [MOBILE_APP]
    action: CONTACT_SUPPORT
    messageKey: api.error.member.auth_review_limit_exceeded
    messageArgContextKeys: [limit]
