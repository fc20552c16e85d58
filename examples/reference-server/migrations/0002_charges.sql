CREATE TABLE charges (
    id VARCHAR(128) NOT NULL PRIMARY KEY,
    -- No foreign key: InnoDB would lock the member in the middle of an insert that already holds
    -- a place in the unique key below, and could deadlock with that member's other completions.
    member_id VARCHAR(128) NOT NULL,
    product_id VARCHAR(128) NOT NULL,
    cans BIGINT NOT NULL,
    -- Decimal text, so that no driver passes it through a float.
    price VARCHAR(32) NOT NULL,
    currency_code VARCHAR(3) NOT NULL,
    gateway VARCHAR(16) NOT NULL,
    status VARCHAR(16) NOT NULL,
    payment_status VARCHAR(16) NOT NULL,
    payment_id VARCHAR(512),
    created_at BIGINT NOT NULL,
    UNIQUE (gateway, payment_id)
) {options};
CREATE INDEX charges_history ON charges (member_id, status, payment_status);

CREATE TABLE ledger (
    charge_id VARCHAR(128) NOT NULL,
    reason VARCHAR(16) NOT NULL,
    member_id VARCHAR(128) NOT NULL,
    cans BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    PRIMARY KEY (charge_id, reason),
    FOREIGN KEY (charge_id) REFERENCES charges (id)
) {options};

CREATE TABLE tracking_events (
    charge_id VARCHAR(128) NOT NULL PRIMARY KEY,
    event_type VARCHAR(16) NOT NULL,
    created_at BIGINT NOT NULL,
    FOREIGN KEY (charge_id) REFERENCES charges (id)
) {options};

CREATE TABLE consume_jobs (
    id {serial},
    event_id VARCHAR(128) NOT NULL UNIQUE,
    payload TEXT NOT NULL,
    status VARCHAR(16) NOT NULL DEFAULT 'pending',
    attempt_count BIGINT NOT NULL DEFAULT 0,
    available_at BIGINT NOT NULL,
    claim_id VARCHAR(36),
    delivered_at BIGINT,
    last_error TEXT,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
) {options};
CREATE INDEX consume_jobs_due ON consume_jobs (status, available_at);
