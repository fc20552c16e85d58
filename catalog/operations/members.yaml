operations:
  createMember:
    route: POST /admin/members
    surfaces: [ADMIN_WEB]
    errors: [configuredToken]
  getBalance:
    route: GET /members/me
    surfaces: [MOBILE_APP]
    errors: [memberToken]
  requestAuthReview:
    route: POST /members/me/auth-reviews
    surfaces: [MOBILE_APP]
    errors: [memberToken, MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED]
    handles:
      MEMBER_AUTH_REVIEW_LIMIT_EXCEEDED: Hide the request button and offer support.
