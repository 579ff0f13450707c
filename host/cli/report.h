// What count, merge and status print about a ledger.
#ifndef NQ_REPORT_H
#define NQ_REPORT_H

#include "cli/console.h"
#include "cli/options.h"
#include "ledger/ledger.h"

// The share of the ledger's work that is finished.
double nq_ledger_progress(const nq_ledger *ledger);

double nq_device_share(const nq_ledger *ledger, const nq_counter *device);

// The problem, the plan and the devices. NULL when out of memory.
json_t *nq_ledger_json(const nq_ledger *ledger);

// Prints the answer that follows from a whole ledger's total, unless a published count differs.
nq_status nq_report_total(const nq_options *options, const nq_ledger *ledger, nq_count total,
                          double started_at, nq_error *error);

// Says that a shard is finished, and prints nothing that could pass for the total.
nq_status nq_report_shard(const nq_options *options, const nq_ledger *ledger, nq_count sum,
                          double started_at, nq_error *error);

#endif
