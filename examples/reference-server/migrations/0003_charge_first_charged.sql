-- No backfill: null means "not known to be the first", and answers false.
ALTER TABLE charges ADD COLUMN is_first_charged BIGINT
--sqlite /* 1: the first paid charge of its member. Decided once, at completion. Null: never decided. */
--mysql COMMENT '1: the first paid charge of its member. Decided once, at completion. Null: never decided.'
NULL;
--postgres COMMENT ON COLUMN charges.is_first_charged IS '1: the first paid charge of its member. Decided once, at completion. Null: never decided.';
