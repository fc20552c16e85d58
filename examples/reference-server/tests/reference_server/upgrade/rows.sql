-- Every row that version 0.1.0 wrote while it gave the answers in answers.json.
INSERT INTO members (id, cans, auth_reviews) VALUES
    ('01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 400, 0);
INSERT INTO member_tokens (token_hash, member_id, expires_at) VALUES
    ('10afb35834f652002cf1ee2e941b2d7f4ba3c2a07b7e4525c3e4a37ef775fc9c', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 1801489675581);
INSERT INTO charges (id, member_id, product_id, cans, price, currency_code, gateway, status, payment_status, payment_id, created_at, is_first_charged) VALUES
    ('01a2d6a8-2d44-70fb-9579-1e03c33828d9', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 'cans_100', 100, '9.99', 'USD', 'PG', 'CHARGE', 'COMPLETE', 'eb2cb21f747c4086937721589ab4bf8a.WyJCb290cGF5IiwiMDFhMmQ2YTgtMmQ0NC03MGZiLTk1NzktMWUwM2MzMzgyOGQ5IiwiMDFhMmQ2YTgtMmQzYS03MGEzLTg0NDAtZjlhY2UzNGM2MWUzIiwiY2Fuc18xMDAiLCI5Ljk5IiwiVVNEIiwxLCJQYWlkIixbMCwwXV0.IVml80Bm', 1798897675588, 1),
    ('01a2d6a8-2d60-713b-9efc-8a343eb6a3d9', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 'cans_100', 100, '9.99', 'USD', 'PG', 'CANCEL', 'RETURN', 'a091969a9d7f4c7b9201969c9c82dd0a.WyJIZWN0byIsIjAxYTJkNmE4LTJkNjAtNzEzYi05ZWZjLThhMzQzZWI2YTNkOSIsIjAxYTJkNmE4LTJkM2EtNzBhMy04NDQwLWY5YWNlMzRjNjFlMyIsImNhbnNfMTAwIiwiOS45OSIsIlVTRCIsMSwiUGFpZCIsWzAsMF1d.UpfIWc1A', 1798897675616, 0),
    ('01a2d6a8-2d73-73d1-bf36-0797a2697c51', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 'cans_100', 100, '9.99', 'USD', 'PAYVERSE', 'CHARGE', 'COMPLETE', 'ca3aacca3efa45fd911b05f4f884c640.WyJQYXl2ZXJzZSIsIjAxYTJkNmE4LTJkNzMtNzNkMS1iZjM2LTA3OTdhMjY5N2M1MSIsIjAxYTJkNmE4LTJkM2EtNzBhMy04NDQwLWY5YWNlMzRjNjFlMyIsImNhbnNfMTAwIiwiOS45OSIsIlVTRCIsMSwiUGFpZCIsWzAsMF1d.YdFzxCci', 1798897675635, 0),
    ('01a2d6a8-2d84-739e-b549-15128768eb12', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 'cans_100', 100, '9.99', 'USD', 'APPLE_IAP', 'CHARGE', 'COMPLETE', '9d56f89b3e0a4ad5aeace6ab83734584.WyJBcHBsZSIsIjAxYTJkNmE4LTJkODQtNzM5ZS1iNTQ5LTE1MTI4NzY4ZWIxMiIsIjAxYTJkNmE4LTJkM2EtNzBhMy04NDQwLWY5YWNlMzRjNjFlMyIsImNhbnNfMTAwIiwiOS45OSIsIlVTRCIsMSwiUGFpZCIsWzAsMF1d.yaUED1fc', 1798897675652, 0),
    ('01a2d6a8-2db1-72c6-9c7f-f5fe841b0573', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 'cans_100', 100, '9.99', 'USD', 'GOOGLE_IAP', 'CHARGE', 'COMPLETE', 'c2fb086bf8e9492d84560080d29c1566.WyJHb29nbGUiLCIiLCIwMWEyZDZhOC0yZDNhLTcwYTMtODQ0MC1mOWFjZTM0YzYxZTMiLCJjYW5zXzEwMCIsIjkuOTkiLCJVU0QiLDEsIlBhaWQiLFswLDBdXQ.7rPlQywv', 1798897675697, 0),
    ('01a2d6a8-2dcb-72d1-8b12-e1df633a3420', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 'cans_50', 50, '5500', 'KRW', 'PG', 'CHARGE', 'REQUEST', NULL, 1798897675723, NULL);
INSERT INTO ledger (charge_id, reason, member_id, cans, created_at) VALUES
    ('01a2d6a8-2d44-70fb-9579-1e03c33828d9', 'CREDIT', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 100, 1798897675609),
    ('01a2d6a8-2d60-713b-9efc-8a343eb6a3d9', 'CREDIT', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 100, 1798897675626),
    ('01a2d6a8-2d73-73d1-bf36-0797a2697c51', 'CREDIT', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 100, 1798897675647),
    ('01a2d6a8-2d84-739e-b549-15128768eb12', 'CREDIT', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 100, 1798897675680),
    ('01a2d6a8-2db1-72c6-9c7f-f5fe841b0573', 'CREDIT', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', 100, 1798897675708),
    ('01a2d6a8-2d60-713b-9efc-8a343eb6a3d9', 'REFUND', '01a2d6a8-2d3a-70a3-8440-f9ace34c61e3', -100, 1798897675717);
INSERT INTO tracking_events (charge_id, event_type, created_at) VALUES
    ('01a2d6a8-2d44-70fb-9579-1e03c33828d9', 'FIRST_PAYMENT', 1798897675609),
    ('01a2d6a8-2d60-713b-9efc-8a343eb6a3d9', 'REPEAT_PAYMENT', 1798897675626),
    ('01a2d6a8-2d73-73d1-bf36-0797a2697c51', 'REPEAT_PAYMENT', 1798897675647),
    ('01a2d6a8-2d84-739e-b549-15128768eb12', 'REPEAT_PAYMENT', 1798897675680),
    ('01a2d6a8-2db1-72c6-9c7f-f5fe841b0573', 'REPEAT_PAYMENT', 1798897675708);
INSERT INTO consume_jobs (event_id, payload, status, attempt_count, available_at, claim_id, delivered_at, last_error, created_at, updated_at) VALUES
    ('01a2d6a8-2db1-72c6-9c7f-f5fe841b0573', '{"chargeId":"01a2d6a8-2db1-72c6-9c7f-f5fe841b0573","productId":"cans_100"}', 'delivered', 1, 1798897685713, NULL, 1798897675726, NULL, 1798897675708, 1798897675726);
INSERT INTO sign_contracts (id, title, body, signer_id, identity_hash, signature, status, completed_at) VALUES
    ('01a2d6a8-2ddc-7470-9f8d-87a35c2def2e', '연차 사용촉진 안내', 'Please use your leave.', 'signed', NULL, '김하늘', 'complete', 1798897675788),
    ('01a2d6a8-2e21-708e-931b-9119930c7af9', '연차 사용촉진 안내', 'Please use your leave.', 'cancelled', NULL, NULL, 'cancelled', NULL),
    ('01a2d6a8-382a-7798-b8d2-d2e976194e00', '연차 사용촉진 안내', 'Please use your leave.', 'waiting', NULL, NULL, 'waiting', NULL);
INSERT INTO sign_requests (request_key, contract_id, external_organization_id, content_hash, notification_policy, deadline, status, completed_at) VALUES
    ('01a2d6a8-2dd8-755d-80a6-f6092f3da2f8', '01a2d6a8-2ddc-7470-9f8d-87a35c2def2e', 'hub', 'c5d9a3891ac2c8a7423e32b8603c7f9de42409c5be1fc20569444d304629f564', 'none', 1799761675000, 'completed', 1798897675788),
    ('01a2d6a8-2e1c-73c2-8192-58894e138d3d', '01a2d6a8-2e21-708e-931b-9119930c7af9', 'hub', '42b112526f8ab2b0f0c880392a03bbb9aa4f167dfc0cfb2fab25db2fedc35089', 'none', 1799761675000, 'cancelled', NULL),
    ('01a2d6a8-381e-71e7-9962-db20ad1dbab0', '01a2d6a8-382a-7798-b8d2-d2e976194e00', 'hub', '86b6af10f31c050739f54db667b1da30a4b365a717b793167cd2780e7c61edb3', 'none', 1799761675000, 'published', NULL);
INSERT INTO sign_tickets (contract_id, created_at) VALUES
    ('01a2d6a8-2ddc-7470-9f8d-87a35c2def2e', 1798897675740),
    ('01a2d6a8-2e21-708e-931b-9119930c7af9', 1798897675809),
    ('01a2d6a8-382a-7798-b8d2-d2e976194e00', 1798897678378);
INSERT INTO sign_sessions (token_hash, contract_id, signer_id, expires_at) VALUES
    ('8305321e71a75745cf784263e45157041ddd39cfb56650004d7a3617f43207b0', '01a2d6a8-2ddc-7470-9f8d-87a35c2def2e', 'signed', 1798898275778),
    ('5eed7018be446ec51fd6dc4b2feb51acf5759be2a5b9970209b34dbfaf7e50f3', '01a2d6a8-2e21-708e-931b-9119930c7af9', 'cancelled', 1798898275850),
    ('327bb9c317c0ea711d4f7dcdb03dff47f817286fdb590e61db7b4b065e3505a6', '01a2d6a8-382a-7798-b8d2-d2e976194e00', 'waiting', 1798898278391);
INSERT INTO sign_outbox (event_id, request_key, external_organization_id, contract_id, event_type, status_version, occurred_at, payload, status, attempt_count, available_at, claim_id, delivered_at, last_error, created_at, updated_at) VALUES
    ('01a2d6a8-2ddd-75e6-8aa2-7c64f298a7e4', '01a2d6a8-2dd8-755d-80a6-f6092f3da2f8', 'hub', '01a2d6a8-2ddc-7470-9f8d-87a35c2def2e', 'signer_waiting', 1, 1798897675740, '{"type":"signer_waiting","timestamp":"2027-01-02T13:47:55.740Z","data":{"eventId":"01a2d6a8-2ddd-75e6-8aa2-7c64f298a7e4","requestKey":"01a2d6a8-2dd8-755d-80a6-f6092f3da2f8","externalOrganizationId":"hub","contractId":"01a2d6a8-2ddc-7470-9f8d-87a35c2def2e","statusVersion":1}}', 'delivered', 1, 1798897685743, NULL, 1798897675764, NULL, 1798897675740, 1798897675764),
    ('01a2d6a8-2e0c-72c7-9bb2-cc96341c3e1a', '01a2d6a8-2dd8-755d-80a6-f6092f3da2f8', 'hub', '01a2d6a8-2ddc-7470-9f8d-87a35c2def2e', 'contract.completed', 2, 1798897675788, '{"type":"contract.completed","timestamp":"2027-01-02T13:47:55.788Z","data":{"eventId":"01a2d6a8-2e0c-72c7-9bb2-cc96341c3e1a","requestKey":"01a2d6a8-2dd8-755d-80a6-f6092f3da2f8","externalOrganizationId":"hub","contractId":"01a2d6a8-2ddc-7470-9f8d-87a35c2def2e","statusVersion":2}}', 'delivered', 1, 1798897685796, NULL, 1798897675808, NULL, 1798897675788, 1798897675808),
    ('01a2d6a8-2e29-7544-82b3-dfa4989a0179', '01a2d6a8-2e1c-73c2-8192-58894e138d3d', 'hub', '01a2d6a8-2e21-708e-931b-9119930c7af9', 'signer_waiting', 1, 1798897675809, '{"type":"signer_waiting","timestamp":"2027-01-02T13:47:55.809Z","data":{"eventId":"01a2d6a8-2e29-7544-82b3-dfa4989a0179","requestKey":"01a2d6a8-2e1c-73c2-8192-58894e138d3d","externalOrganizationId":"hub","contractId":"01a2d6a8-2e21-708e-931b-9119930c7af9","statusVersion":1}}', 'delivered', 1, 1798897685821, NULL, 1798897675838, NULL, 1798897675809, 1798897675838),
    ('01a2d6a8-382c-7562-98fa-e842cea60038', '01a2d6a8-381e-71e7-9962-db20ad1dbab0', 'hub', '01a2d6a8-382a-7798-b8d2-d2e976194e00', 'signer_waiting', 1, 1798897678378, '{"type":"signer_waiting","timestamp":"2027-01-02T13:47:58.378Z","data":{"eventId":"01a2d6a8-382c-7562-98fa-e842cea60038","requestKey":"01a2d6a8-381e-71e7-9962-db20ad1dbab0","externalOrganizationId":"hub","contractId":"01a2d6a8-382a-7798-b8d2-d2e976194e00","statusVersion":1}}', 'review_required', 1, 1798897678383, NULL, NULL, 'HTTP 400 Bad Request: the sandbox was told to fail', 1798897678378, 1798897678383);
INSERT INTO hub_promotions (id, employee_id, leave_period, title, body, sender, deadline, status) VALUES
    ('01a2d6a8-2dd3-7266-9db2-1e020ad25ecb', 'signed', '2027', '연차 사용촉진 안내', 'Please use your leave.', 'People team', 1799761675000, 'applied'),
    ('01a2d6a8-2e16-7694-b3bf-ae3876c9c04a', 'cancelled', '2027', '연차 사용촉진 안내', 'Please use your leave.', 'People team', 1799761675000, 'lapsed'),
    ('01a2d6a8-381e-71e7-9962-db1f98ed3221', 'waiting', '2027', '연차 사용촉진 안내', 'Please use your leave.', 'People team', 1799761675000, 'awaiting_signature');
INSERT INTO hub_attempts (request_key, promotion_id, status) VALUES
    ('01a2d6a8-2dd8-755d-80a6-f6092f3da2f8', '01a2d6a8-2dd3-7266-9db2-1e020ad25ecb', 'completed'),
    ('01a2d6a8-2e1c-73c2-8192-58894e138d3d', '01a2d6a8-2e16-7694-b3bf-ae3876c9c04a', 'lapsed'),
    ('01a2d6a8-381e-71e7-9962-db20ad1dbab0', '01a2d6a8-381e-71e7-9962-db1f98ed3221', 'sent');
INSERT INTO hub_sign_records (request_key, contract_id, status, completed_at) VALUES
    ('01a2d6a8-2dd8-755d-80a6-f6092f3da2f8', '01a2d6a8-2ddc-7470-9f8d-87a35c2def2e', 'completed', 1798897675788),
    ('01a2d6a8-2e1c-73c2-8192-58894e138d3d', '01a2d6a8-2e21-708e-931b-9119930c7af9', 'waiting', NULL),
    ('01a2d6a8-381e-71e7-9962-db20ad1dbab0', '01a2d6a8-382a-7798-b8d2-d2e976194e00', 'waiting', NULL);
INSERT INTO hub_notices (promotion_id, employee_id, title, sender, deadline, action_path) VALUES
    ('01a2d6a8-2dd3-7266-9db2-1e020ad25ecb', 'signed', '연차 사용촉진 안내', 'People team', 1799761675000, '/promotions/01a2d6a8-2dd3-7266-9db2-1e020ad25ecb/signer-sessions'),
    ('01a2d6a8-2e16-7694-b3bf-ae3876c9c04a', 'cancelled', '연차 사용촉진 안내', 'People team', 1799761675000, '/promotions/01a2d6a8-2e16-7694-b3bf-ae3876c9c04a/signer-sessions'),
    ('01a2d6a8-381e-71e7-9962-db1f98ed3221', 'waiting', '연차 사용촉진 안내', 'People team', 1799761675000, '/promotions/01a2d6a8-381e-71e7-9962-db1f98ed3221/signer-sessions');
INSERT INTO hub_timeline (promotion_id, entry_type, detail, occurred_at) VALUES
    ('01a2d6a8-2dd3-7266-9db2-1e020ad25ecb', 'completed', NULL, 1798897675839),
    ('01a2d6a8-2e16-7694-b3bf-ae3876c9c04a', 'lapsed', NULL, 1798897676583);
INSERT INTO hub_inbox (event_id, payload, status, attempt_count, available_at, claim_id, delivered_at, last_error, created_at, updated_at) VALUES
    ('01a2d6a8-2ddd-75e6-8aa2-7c64f298a7e4', '{"type":"signer_waiting","timestamp":"2027-01-02T13:47:55.740Z","data":{"eventId":"01a2d6a8-2ddd-75e6-8aa2-7c64f298a7e4","requestKey":"01a2d6a8-2dd8-755d-80a6-f6092f3da2f8","externalOrganizationId":"hub","contractId":"01a2d6a8-2ddc-7470-9f8d-87a35c2def2e","statusVersion":1}}', 'delivered', 1, 1798897685766, NULL, 1798897675778, NULL, 1798897675753, 1798897675778),
    ('01a2d6a8-2e0c-72c7-9bb2-cc96341c3e1a', '{"type":"contract.completed","timestamp":"2027-01-02T13:47:55.788Z","data":{"eventId":"01a2d6a8-2e0c-72c7-9bb2-cc96341c3e1a","requestKey":"01a2d6a8-2dd8-755d-80a6-f6092f3da2f8","externalOrganizationId":"hub","contractId":"01a2d6a8-2ddc-7470-9f8d-87a35c2def2e","statusVersion":2}}', 'delivered', 1, 1798897685811, NULL, 1798897675841, NULL, 1798897675804, 1798897675841),
    ('01a2d6a8-2e29-7544-82b3-dfa4989a0179', '{"type":"signer_waiting","timestamp":"2027-01-02T13:47:55.809Z","data":{"eventId":"01a2d6a8-2e29-7544-82b3-dfa4989a0179","requestKey":"01a2d6a8-2e1c-73c2-8192-58894e138d3d","externalOrganizationId":"hub","contractId":"01a2d6a8-2e21-708e-931b-9119930c7af9","statusVersion":1}}', 'delivered', 1, 1798897685843, NULL, 1798897675851, NULL, 1798897675826, 1798897675851);
