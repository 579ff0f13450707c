// A ledger's finished batches. Each carries a checksum, as SQLite does not notice a changed digit.
#ifndef NQ_ENTRIES_H
#define NQ_ENTRIES_H

#include "ledger/ledger.h"

// The ledger must not hold the batch yet.
void nq_entries_add(nq_ledger *ledger, const nq_plan *plan, const nq_entry *entry);

bool nq_entries_find(nq_ledger *ledger, uint64_t batch, nq_entry *entry);

// Notes that a second count agrees with an entry.
void nq_entries_confirm(nq_ledger *ledger, const nq_entry *entry);

// Call before withdrawing a wrong entry. If it was confirmed, its device errs the same way each
// time, so none of that device's confirmations stands.
void nq_entries_unconfirm(nq_ledger *ledger, const nq_entry *entry);

// Marks the device as dropped and deletes its entries, except those that a second count confirmed.
// Their batches are added to `again`, unless that is NULL.
void nq_entries_withdraw(nq_ledger *ledger, const nq_plan *plan, int device, nq_batch_set *again);

// Reads the entries in order. nq_entries_next ends the scan, so call it until it returns false.
sqlite3_stmt *nq_entries_scan(nq_ledger *ledger, uint64_t from);
bool nq_entries_next(nq_ledger *ledger, sqlite3_stmt *scan, nq_entry *entry);

// Checks a small ledger's structure and all its entries, and says whether it did. A large one would
// take seconds; nq_entries_missing checks that one before any total is given.
bool nq_entries_inspect(nq_ledger *ledger);

// Makes the set of the batches of the ledger's shard, from `from` on, that it lacks, and returns
// the sum of those that it has.
nq_count nq_entries_missing(nq_ledger *ledger, uint64_t from, nq_batch_set *missing);

#endif
