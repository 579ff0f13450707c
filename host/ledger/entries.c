#include "ledger/entries.h"

#include <inttypes.h>
#include <string.h>
#include <zlib.h>

enum { INSPECTED_ENTRIES = 1 << 18 };

static uint32_t checksum_of(const nq_ledger *ledger, const nq_entry *entry) {
    uint64_t key = entry->batch | (uint64_t)entry->device << 32;
    Bytef bytes[24];
    for (int i = 0; i < 8; i++)
        bytes[i] = (Bytef)(key >> 8 * i);
    for (int i = 0; i < 16; i++)
        bytes[8 + i] = (Bytef)(entry->count >> 8 * i);
    return (uint32_t)crc32(ledger->seal, bytes, sizeof bytes);
}

static bool read_entry(nq_ledger *ledger, sqlite3_stmt *query, nq_entry *entry) {
    if (!nq_store_step(&ledger->store, query))
        return false;
    *entry = (nq_entry){.batch = (uint64_t)sqlite3_column_int64(query, 0),
                        .device = sqlite3_column_int(query, 2),
                        .is_checked = sqlite3_column_int(query, 3),
                        .finished_at = (uint64_t)sqlite3_column_int64(query, 4),
                        .microseconds = (uint64_t)sqlite3_column_int64(query, 5)};
    if (nq_count_parse(nq_store_text(query, 1), &entry->count) && entry->batch < ledger->batches &&
        (size_t)entry->device < ledger->devices.count &&
        checksum_of(ledger, entry) == sqlite3_column_int64(query, 6))
        return true;
    nq_store_damaged(&ledger->store, "batch %" PRIu64 " fails its checksum", entry->batch);
    return false;
}

void nq_entries_add(nq_ledger *ledger, const nq_plan *plan, const nq_entry *entry) {
    if (!ledger->insert)
        ledger->insert =
            nq_store_prepare(&ledger->store, "INSERT INTO batches VALUES (?,?,?,?,?,?,?)");
    nq_count_text count = nq_count_format(entry->count);
    nq_store_bind(ledger->insert, "usiiuuu", entry->batch, count.digits, entry->device,
                  entry->is_checked, entry->finished_at, entry->microseconds,
                  (uint64_t)checksum_of(ledger, entry));
    nq_store_step(&ledger->store, ledger->insert);
    if (ledger->store.status != NQ_OK)
        return;
    nq_counter *device = &ledger->devices.items[entry->device];
    device->batches++;
    device->rechecks += entry->is_checked;
    device->work += plan->work(plan, entry->batch);
}

bool nq_entries_find(nq_ledger *ledger, uint64_t batch, nq_entry *entry) {
    if (!ledger->find)
        ledger->find = nq_store_prepare(&ledger->store, "SELECT * FROM batches WHERE batch = ?");
    nq_store_bind(ledger->find, "u", batch);
    bool is_found = read_entry(ledger, ledger->find, entry);
    sqlite3_reset(ledger->find);
    return is_found;
}

static void change(nq_ledger *ledger, const char *sql, uint64_t parameter) {
    sqlite3_stmt *statement = nq_store_prepare(&ledger->store, sql);
    nq_store_bind(statement, "u", parameter);
    nq_store_step(&ledger->store, statement);
    sqlite3_finalize(statement);
}

void nq_entries_confirm(nq_ledger *ledger, const nq_entry *entry) {
    if (entry->is_checked)
        return;
    change(ledger, "UPDATE batches SET checked = 1 WHERE batch = ?", entry->batch);
    ledger->devices.items[entry->device].rechecks++;
}

void nq_entries_unconfirm(nq_ledger *ledger, const nq_entry *entry) {
    if (entry->is_checked)
        change(ledger, "UPDATE batches SET checked = 0 WHERE device = ?", (uint64_t)entry->device);
}

void nq_entries_withdraw(nq_ledger *ledger, const nq_plan *plan, int device, nq_batch_set *again) {
    nq_counter *counter = &ledger->devices.items[device];
    counter->was_dropped = true;
    counter->batches = counter->rechecks = 0;
    counter->work = 0;
    ledger->finished_below = 0;
    nq_entry entry;
    for (sqlite3_stmt *scan = nq_entries_scan(ledger, 0); nq_entries_next(ledger, scan, &entry);) {
        if (entry.device != device)
            continue;
        double work = plan->work(plan, entry.batch);
        if (entry.is_checked) {
            counter->rechecks = ++counter->batches;
            counter->work += work;
        } else {
            ledger->work_left += work;
            if (again)
                nq_batch_set_add(again, entry.batch);
        }
    }
    change(ledger, "DELETE FROM batches WHERE device = ? AND NOT checked", (uint64_t)device);
}

sqlite3_stmt *nq_entries_scan(nq_ledger *ledger, uint64_t from) {
    sqlite3_stmt *scan =
        nq_store_prepare(&ledger->store, "SELECT * FROM batches WHERE batch >= ? ORDER BY batch");
    nq_store_bind(scan, "u", from);
    return scan;
}

bool nq_entries_next(nq_ledger *ledger, sqlite3_stmt *scan, nq_entry *entry) {
    if (read_entry(ledger, scan, entry))
        return true;
    sqlite3_finalize(scan);
    return false;
}

bool nq_entries_inspect(nq_ledger *ledger) {
    if (nq_ledger_sums(ledger).batches > INSPECTED_ENTRIES)
        return false;
    sqlite3_stmt *check = nq_store_prepare(&ledger->store, "PRAGMA quick_check(1)");
    if (nq_store_step(&ledger->store, check) && strcmp(nq_store_text(check, 0), "ok") != 0)
        nq_store_damaged(&ledger->store, "it fails SQLite's integrity check");
    sqlite3_finalize(check);
    nq_entry entry;
    for (sqlite3_stmt *scan = nq_entries_scan(ledger, 0); nq_entries_next(ledger, scan, &entry);)
        continue;
    return true;
}

nq_count nq_entries_missing(nq_ledger *ledger, uint64_t from, nq_batch_set *missing) {
    nq_error error;
    if (nq_batch_set_init(missing, ledger->batches, &error) != NQ_OK) {
        *missing = (nq_batch_set){0};
        ledger->store.status = nq_out_of_memory(&ledger->store.error);
        return 0;
    }
    for (uint64_t round = from / ledger->shard.of; round * ledger->shard.of < ledger->batches;
         round++) {
        uint64_t batch = nq_shard_batch(ledger->shard, round);
        if (batch >= from && batch < ledger->batches)
            nq_batch_set_add(missing, batch);
    }
    nq_count sum = 0;
    nq_entry entry;
    for (sqlite3_stmt *scan = nq_entries_scan(ledger, from);
         nq_entries_next(ledger, scan, &entry);) {
        if (!nq_batch_set_has(missing, entry.batch))
            nq_store_damaged(&ledger->store, "batch %" PRIu64 " does not belong in it",
                             entry.batch);
        nq_batch_set_remove(missing, entry.batch);
        sum += entry.count;
    }
    return sum;
}
