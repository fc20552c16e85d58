format: 1
name: Faultbook Reference API
version: 1.1.0

include:
  - entries/auth.yaml
  - entries/contract.yaml
  - entries/job.yaml
  - entries/member.yaml
  - entries/payment.yaml
  - entries/promotion.yaml
  - entries/request.yaml
  - operations/charges.yaml
  - operations/contracts.yaml
  - operations/jobs.yaml
  - operations/members.yaml
  - operations/promotions.yaml
  - operations/sandbox.yaml

sources:
  ACCESS_CONTROL: The access guards that user and admin routes share.
  AUTH: Authentication, sign-in, tokens, sign-up and account verification.
  CONTRACT: Contracts in the Sign service, their signers and their completion.
  CRON: Batch and scheduled work.
  JOB: Durable background jobs and their review.
  LOUNGE: The lounge, and the moderation of its content and members.
  MANAGER: Manager accounts, their permissions and their detailed profiles.
  MATCH: A match that exists, its users' states, and its reviews, reports and direct requests.
  MATCHING: Eligibility for matching, and the limits on proposing or changing a schedule.
  MEETING: Meetings, joining and admission, schedule conflicts, capacity and chat room set-up.
  MEMBER: Member profiles, identity and profile reviews, referrals, dormancy and the choice of a manager.
  PAYMENT: Payments and in-app purchases.
  PROMOTION: Annual-leave promotions in the Hub service.
  REQUEST_PARAM: Validation that every request shares.
  REVIEW: Review status contracts and sync invariants that span domains.
  SERVER: Failures that belong to no domain.
  SETTING: Operating settings, notices, aliases, welcome messages and support settings.
  UPLOAD: Upload input, and image, video and audio conversion.
  USER: Account state and access limits after sign-in.

surfaces:
  MOBILE_APP:
    description: The members' app, which stays installed for months.
  ADMIN_WEB:
    description: The operators' site.
    fallbackMessageKey: api.error.admin_fallback
  SHARED_API:
    description: Failures that any client can meet.
    shared: true

actions:
  RETRY: Nothing was lost. Offer to send the same request again.
  FIX_REQUEST: The same request will fail again. Show the message and let the user change something.
  LOGIN_REQUIRED: Take the user to sign-in. Showing a message is not enough.
  CONTACT_SUPPORT: The user cannot mend this alone. Offer support, with the request id.

contextKeys:
  limit: number

boundary:
  invalidRequest: REQUEST_PARAM_INVALID
  unexpected: SERVER_UNEXPECTED

defaultLocale: en
locales:
  en: locales/en.yaml
  ko: locales/ko.yaml

rules:
  source-too-specific:
    deny: [ADMIN, APP, MOBILE]
  message-branch:
    deny: [result_code, result_msg]

targets:
  rust: { out: ../generated/rust/errors.rs }
  typescript:
    out: ../generated/typescript
    package: "@faultbook/reference-contracts"
    openapi: ../examples/reference-server/openapi.json
  openapi: { out: ../generated/openapi.json }
  docs: { out: ../generated/docs }

verify:
  openapi: [../examples/reference-server/openapi.json]
  server: [../examples/reference-server/src]
  clients:
    MOBILE_APP: [../examples/web-client/src]
    ADMIN_WEB: [../examples/web-client/src/admin]
  facades:
    - ../examples/web-client/src/member/api.ts
    - ../examples/web-client/src/admin/api.ts
