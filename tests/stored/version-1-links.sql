-- nqhost --n 6 --method links --shard 0/2 --ledger FILE
PRAGMA application_id = 1313950791;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE batches (batch INTEGER PRIMARY KEY, count TEXT, device INTEGER, checked INTEGER, finished_at INTEGER, microseconds INTEGER, checksum INTEGER);
CREATE TABLE devices (id INTEGER PRIMARY KEY, name TEXT, host TEXT, fpga INTEGER, dropped INTEGER, batches INTEGER, rechecks INTEGER, work REAL);
CREATE TABLE problem (n INTEGER, variant TEXT, board TEXT, method TEXT, prefixes INTEGER, plan TEXT, batches INTEGER, shard INTEGER, shards INTEGER, seal INTEGER);
INSERT INTO "problem" VALUES(6,'queens',NULL,'links',-1,'links-1-1',1,0,2,1573631263);
CREATE TABLE progress (id INTEGER PRIMARY KEY, finished_below INTEGER, verified_below INTEGER, work_left REAL, rate REAL, seconds REAL);
INSERT INTO "progress" VALUES(0,0,0,0.0,0.0,0.0);
COMMIT;
