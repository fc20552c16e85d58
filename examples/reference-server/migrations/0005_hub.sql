CREATE TABLE hub_promotions (
    id VARCHAR(128) NOT NULL PRIMARY KEY,
    employee_id VARCHAR(128) NOT NULL,
    leave_period VARCHAR(128) NOT NULL,
    title {long_text} NOT NULL,
    body {long_text} NOT NULL,
    sender {long_text} NOT NULL,
    deadline BIGINT NOT NULL,
    status VARCHAR(32) NOT NULL,
    UNIQUE (employee_id, leave_period)
) {options};
CREATE INDEX hub_promotions_by_status ON hub_promotions (status, id);

CREATE TABLE hub_attempts (
    request_key VARCHAR(128) NOT NULL PRIMARY KEY,
    promotion_id VARCHAR(128) NOT NULL UNIQUE,
    status VARCHAR(32) NOT NULL,
    FOREIGN KEY (promotion_id) REFERENCES hub_promotions (id)
) {options};

-- What Hub has accepted about the contract in Sign.
CREATE TABLE hub_sign_records (
    request_key VARCHAR(128) NOT NULL PRIMARY KEY,
    contract_id VARCHAR(128) NOT NULL,
    status VARCHAR(32) NOT NULL,
    completed_at BIGINT,
    FOREIGN KEY (request_key) REFERENCES hub_attempts (request_key)
) {options};

-- The employee's only message, for a messenger to show.
CREATE TABLE hub_notices (
    promotion_id VARCHAR(128) NOT NULL PRIMARY KEY,
    employee_id VARCHAR(128) NOT NULL,
    title {long_text} NOT NULL,
    sender {long_text} NOT NULL,
    deadline BIGINT NOT NULL,
    action_path TEXT NOT NULL,
    FOREIGN KEY (promotion_id) REFERENCES hub_promotions (id)
) {options};

CREATE TABLE hub_timeline (
    promotion_id VARCHAR(128) NOT NULL,
    entry_type VARCHAR(32) NOT NULL,
    detail TEXT,
    occurred_at BIGINT NOT NULL,
    PRIMARY KEY (promotion_id, entry_type),
    FOREIGN KEY (promotion_id) REFERENCES hub_promotions (id)
) {options};

CREATE TABLE hub_inbox (
    id {serial},
    event_id VARCHAR(128) NOT NULL UNIQUE,
    payload {long_text} NOT NULL,
    status VARCHAR(16) NOT NULL DEFAULT 'pending',
    attempt_count BIGINT NOT NULL DEFAULT 0,
    available_at BIGINT NOT NULL,
    claim_id VARCHAR(36),
    delivered_at BIGINT,
    last_error TEXT,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
) {options};
CREATE INDEX hub_inbox_due ON hub_inbox (status, available_at);
