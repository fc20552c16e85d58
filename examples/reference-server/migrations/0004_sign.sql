CREATE TABLE sign_contracts (
    id VARCHAR(128) NOT NULL PRIMARY KEY,
    title {long_text} NOT NULL,
    body {long_text} NOT NULL,
    signer_id VARCHAR(128) NOT NULL,
    identity_hash VARCHAR(64),
    signature {long_text},
    status VARCHAR(16) NOT NULL,
    completed_at BIGINT
) {options};

CREATE TABLE sign_requests (
    request_key VARCHAR(128) NOT NULL PRIMARY KEY,
    contract_id VARCHAR(128) NOT NULL UNIQUE,
    external_organization_id VARCHAR(128) NOT NULL,
    content_hash VARCHAR(64) NOT NULL,
    notification_policy VARCHAR(16) NOT NULL,
    deadline BIGINT NOT NULL,
    status VARCHAR(16) NOT NULL,
    completed_at BIGINT,
    FOREIGN KEY (contract_id) REFERENCES sign_contracts (id)
) {options};

-- What the sender is billed for: one ticket a contract.
CREATE TABLE sign_tickets (
    contract_id VARCHAR(128) NOT NULL PRIMARY KEY,
    created_at BIGINT NOT NULL,
    FOREIGN KEY (contract_id) REFERENCES sign_contracts (id)
) {options};

CREATE TABLE sign_sessions (
    token_hash VARCHAR(64) NOT NULL PRIMARY KEY,
    contract_id VARCHAR(128) NOT NULL,
    signer_id VARCHAR(128) NOT NULL,
    expires_at BIGINT NOT NULL,
    FOREIGN KEY (contract_id) REFERENCES sign_contracts (id)
) {options};

CREATE TABLE sign_outbox (
    id {serial},
    event_id VARCHAR(128) NOT NULL UNIQUE,
    request_key VARCHAR(128) NOT NULL,
    external_organization_id VARCHAR(128) NOT NULL,
    contract_id VARCHAR(128) NOT NULL,
    event_type VARCHAR(32) NOT NULL,
    status_version BIGINT NOT NULL,
    occurred_at BIGINT NOT NULL,
    -- JSON as text: a JSON column may rewrite the bytes, and each attempt must send the same ones.
    payload TEXT NOT NULL,
    status VARCHAR(16) NOT NULL DEFAULT 'pending',
    attempt_count BIGINT NOT NULL DEFAULT 0,
    available_at BIGINT NOT NULL,
    claim_id VARCHAR(36),
    delivered_at BIGINT,
    last_error TEXT,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL,
    UNIQUE (request_key, event_type, status_version)
) {options};
CREATE INDEX sign_outbox_due ON sign_outbox (status, available_at);
