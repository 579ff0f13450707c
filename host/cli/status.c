#include "cli/report.h"
#include "cli/verbs.h"
#include "ledger/entries.h"
#include "ledger/location.h"

#include <dirent.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>

static const char *state_of(const nq_ledger *ledger) {
    if (ledger->work_left <= 0)
        return "finished";
    return nq_store_has_other_writer(&ledger->store) ? "running" : "stopped";
}

// At the latest run's pace. Not finite before any run has finished a batch.
static double seconds_left(const nq_ledger *ledger) {
    return ledger->work_left > 0 ? ledger->work_left / ledger->rate : 0;
}

static nq_status print_json(const nq_ledger *ledger, nq_error *error) {
    double left = seconds_left(ledger);
    json_t *object =
        json_pack("{s:o, s:s, s:f, s:o, s:I}", "ledger", nq_json_text(ledger->store.path), "state",
                  state_of(ledger), "progress", nq_ledger_progress(ledger), "seconds_left",
                  isfinite(left) ? json_real(left) : json_null(), "rechecks",
                  (json_int_t)nq_ledger_sums(ledger).rechecks);
    json_object_update_new(object, nq_ledger_json(ledger));
    return nq_print_json(object, error);
}

static nq_status print_text(const nq_ledger *ledger, nq_error *error) {
    printf("Ledger    %s\n", ledger->store.path);
    printf("Problem   %s, by the %s method", nq_problem_describe(&ledger->problem).text,
           NQ_METHOD_NAMES[ledger->problem.method]);
    if (ledger->shard.of > 1)
        printf(", shard %" PRIu32 "/%" PRIu32, ledger->shard.index, ledger->shard.of);
    printf("\nProgress  %.1f%%, %s\n", floor(1000 * nq_ledger_progress(ledger)) / 10,
           state_of(ledger));
    double left = seconds_left(ledger);
    printf("Time      %s spent, %s left\n", nq_format_duration(ledger->seconds).text,
           isfinite(left) ? nq_format_duration(left).text : "an unknown time");
    printf("\n Share   Batches  Rechecks  Device\n");
    for (size_t i = 0; i < ledger->devices.count; i++) {
        const nq_counter *device = &ledger->devices.items[i];
        printf("%5.1f%% %9" PRIu64 " %9" PRIu64 "  %s%s%s%s\n",
               100 * nq_device_share(ledger, device), device->batches, device->rechecks,
               device->name, device->host[0] ? " on " : "", device->host,
               device->was_dropped ? " (dropped for a wrong count)" : "");
    }
    return nq_flush_output(error);
}

static nq_status show(const nq_options *options, const char *path, nq_error *error) {
    nq_ledger ledger;
    nq_status status = nq_ledger_open(&ledger, path, NQ_READ, error);
    if (status == NQ_OK) {
        nq_entries_inspect(&ledger);
        // Ends the transaction first, or a pager on the output would hold up the run.
        status = nq_ledger_commit(&ledger, false, error);
    }
    if (status == NQ_OK)
        status = (options->json ? print_json : print_text)(&ledger, error);
    nq_ledger_close(&ledger);
    return status;
}

static int is_ledger(const struct dirent *entry) {
    return fnmatch("*.ledger", entry->d_name, 0) == 0;
}

static nq_status show_default_ledgers(const nq_options *options) {
    nq_path folder = nq_state_folder();
    struct dirent **entries = NULL;
    int count = scandir(folder.text, &entries, is_ledger, versionsort);
    if (count <= 0)
        nq_inform("no unfinished runs in '%s'", folder.text);
    nq_status worst = NQ_OK;
    for (int i = 0; i < count; i++) {
        char path[sizeof folder.text + sizeof entries[i]->d_name];
        snprintf(path, sizeof path, "%s/%s", folder.text, entries[i]->d_name);
        free(entries[i]);
        if (i > 0 && !options->json)
            putchar('\n');
        nq_error error;
        nq_status status = show(options, path, &error);
        if (status != NQ_OK) {
            nq_warn(error.message, error.hint);
            worst = status;
        }
    }
    free(entries);
    return worst;
}

nq_status nq_verb_status(const nq_options *options, nq_error *error) {
    return options->file_count ? show(options, options->files[0], error)
                               : show_default_ledgers(options);
}
