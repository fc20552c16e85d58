-- A contract from before completion was atomic: complete in Sign, with its request still
-- published, no event on either side, and its promotion in review.
INSERT INTO sign_contracts (id, title, body, signer_id, signature, status, completed_at)
VALUES ('81', 'Notice', 'Body', 'employee-81', 'Signed', 'complete', 1786080158000);
INSERT INTO sign_requests (request_key, contract_id, external_organization_id, content_hash, notification_policy, deadline, status)
VALUES ('key-81', '81', 'hub', 'unknown', 'none', 1786838400000, 'published');
INSERT INTO hub_promotions (id, employee_id, leave_period, title, body, sender, deadline, status)
VALUES ('p-81', 'employee-81', '2026', 'Notice', 'Body', 'Sender', 1786838400000, 'review_required');
INSERT INTO hub_attempts (request_key, promotion_id, status) VALUES ('key-81', 'p-81', 'review_required');
INSERT INTO hub_sign_records (request_key, contract_id, status) VALUES ('key-81', '81', 'waiting')
