-- A promotion that lapsed can be sent again, as the next edition for its employee and period.
ALTER TABLE hub_promotions ADD COLUMN edition BIGINT NOT NULL DEFAULT 1
--mysql , DROP INDEX employee_id, ADD UNIQUE (employee_id, leave_period, edition)
--postgres , DROP CONSTRAINT hub_promotions_employee_id_leave_period_key
--postgres , ADD UNIQUE (employee_id, leave_period, edition)
;

-- SQLite cannot drop a unique key, so there the table is made again.
--sqlite PRAGMA defer_foreign_keys = ON;
--sqlite CREATE TABLE hub_promotions_copy AS SELECT * FROM hub_promotions;
--sqlite DROP TABLE hub_promotions;
--sqlite CREATE TABLE hub_promotions (
--sqlite     id VARCHAR(128) NOT NULL PRIMARY KEY,
--sqlite     employee_id VARCHAR(128) NOT NULL,
--sqlite     leave_period VARCHAR(128) NOT NULL,
--sqlite     title TEXT NOT NULL,
--sqlite     body TEXT NOT NULL,
--sqlite     sender TEXT NOT NULL,
--sqlite     deadline BIGINT NOT NULL,
--sqlite     status VARCHAR(32) NOT NULL,
--sqlite     edition BIGINT NOT NULL DEFAULT 1,
--sqlite     UNIQUE (employee_id, leave_period, edition)
--sqlite );
--sqlite CREATE INDEX hub_promotions_by_status ON hub_promotions (status, id);
--sqlite INSERT INTO hub_promotions SELECT * FROM hub_promotions_copy;
--sqlite DROP TABLE hub_promotions_copy;
