-- A test purchase is marked, and a payment id may have 2,048 bytes. MySQL can index that many only
-- as ASCII, which every payment id is. SQLite never held a column to its length.
ALTER TABLE charges ADD COLUMN is_test BIGINT NOT NULL DEFAULT 0
--mysql , MODIFY payment_id VARCHAR(2048) CHARACTER SET ascii COLLATE ascii_bin
--postgres , ALTER COLUMN payment_id TYPE VARCHAR(2048)
;
