-- nqhost --n 12 --method join --shard 0/2 --ledger FILE
PRAGMA application_id = 1313950791;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE batches (batch INTEGER PRIMARY KEY, count TEXT, device INTEGER, checked INTEGER, finished_at INTEGER, microseconds INTEGER, checksum INTEGER);
INSERT INTO "batches" VALUES(1,'2844',0,0,1798909491,194,3226711653);
INSERT INTO "batches" VALUES(3,'5392',0,0,1798909491,70,391851672);
INSERT INTO "batches" VALUES(4,'0',0,0,1798909491,34,3078686389);
CREATE TABLE devices (id INTEGER PRIMARY KEY, name TEXT, host TEXT, fpga INTEGER, dropped INTEGER, batches INTEGER, rechecks INTEGER, work REAL);
INSERT INTO "devices" VALUES(0,'cpu','node1',0,0,3,0,121102.892578125);
CREATE TABLE problem (n INTEGER, variant TEXT, board TEXT, method TEXT, prefixes INTEGER, plan TEXT, batches INTEGER, shard INTEGER, shards INTEGER, seal INTEGER);
INSERT INTO "problem" VALUES(12,'queens',NULL,'join',-1,'join-1-202fe6bf',7,0,2,2160644278);
CREATE TABLE progress (id INTEGER PRIMARY KEY, finished_below INTEGER, verified_below INTEGER, work_left REAL, rate REAL, seconds REAL);
INSERT INTO "progress" VALUES(0,7,0,0.0,2.76373258125050902367e+08,4.38186000337736913934e-04);
COMMIT;
