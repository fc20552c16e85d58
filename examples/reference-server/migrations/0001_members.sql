CREATE TABLE members (
    id VARCHAR(128) NOT NULL PRIMARY KEY,
    cans BIGINT NOT NULL DEFAULT 0,
    auth_reviews BIGINT NOT NULL DEFAULT 0
) {options};

CREATE TABLE member_tokens (
    token_hash VARCHAR(64) NOT NULL PRIMARY KEY,
    member_id VARCHAR(128) NOT NULL,
    expires_at BIGINT NOT NULL,
    FOREIGN KEY (member_id) REFERENCES members (id)
) {options};
