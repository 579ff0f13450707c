#include "ledger/store.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

// A merge may read a ledger for a long time while its run wants to write.
enum { BUSY_TIMEOUT_MS = 10 * 60 * 1000 };

// SQLite locks other bytes, and only for a transaction. A record lock, unlike a lock file, goes
// when its holder is killed, and NFS honours it.
static const struct flock WRITER_LOCK = {.l_type = F_WRLCK, .l_whence = SEEK_SET, .l_len = 1};

static void fail(nq_store *store, nq_status status, const char *what, const char *why) {
    if (store->status == NQ_OK)
        store->status = nq_fail(&store->error, status, "%s ledger '%s': %s", what,
                                store->path ? store->path : "(temporary)", why);
}

void nq_store_damaged(nq_store *store, const char *format, ...) {
    char why[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(why, sizeof why, format, arguments);
    va_end(arguments);
    if (store->status != NQ_OK)
        return;
    fail(store, NQ_BAD_INPUT, "damaged", why);
    nq_hint(&store->error, "restore it from a copy, or move it away to count afresh");
}

static void expect_ok(nq_store *store, sqlite3 *db, int code) {
    if (code == SQLITE_OK)
        return;
    int cause = sqlite3_system_errno(db);
    if (code == SQLITE_NOTADB)
        fail(store, NQ_BAD_INPUT, "cannot use", "it is not a ledger, or it is damaged");
    else if (code == SQLITE_CORRUPT || code == SQLITE_ERROR)
        nq_store_damaged(store, "%s", sqlite3_errmsg(db));
    else if (code == SQLITE_FULL)
        fail(store, NQ_IO_FAILURE, "cannot write", "the disk is full");
    else
        fail(store, NQ_IO_FAILURE, store->is_writer ? "cannot write" : "cannot read",
             code == SQLITE_IOERR && cause ? strerror(cause) : sqlite3_errstr(code));
}

static void open_file(nq_store *store, nq_access access) {
    const int flags = O_CLOEXEC | O_NONBLOCK;
    if (access == NQ_CREATE) {
        store->file = open(store->path, flags | O_RDWR | O_CREAT | O_EXCL, 0666);
        store->was_created = store->file >= 0;
    }
    if (access != NQ_READ && store->file < 0 && (access == NQ_UPDATE || errno == EEXIST))
        store->file = open(store->path, flags | O_RDWR);
    store->is_writer = store->file >= 0;
    if (access != NQ_CREATE && store->file < 0)
        store->file = open(store->path, flags | O_RDONLY);
    if (store->file < 0)
        fail(store, errno == ENOENT || errno == EISDIR ? NQ_BAD_INPUT : NQ_IO_FAILURE,
             "cannot open", strerror(errno));
}

static void claim_file(nq_store *store) {
    struct stat info;
    bool is_taken = store->is_writer && fcntl(store->file, F_OFD_SETLK, &WRITER_LOCK) != 0;
    if ((is_taken && errno != EAGAIN && errno != EACCES) || fstat(store->file, &info) != 0)
        fail(store, NQ_IO_FAILURE, "cannot lock", strerror(errno));
    else if (is_taken || info.st_nlink == 0) // its run has just finished and removed it
        fail(store, NQ_IO_FAILURE, "cannot use", "another process is using it");
    else if (!S_ISREG(info.st_mode))
        fail(store, NQ_BAD_INPUT, "cannot use", "it is not a regular file");
    if (store->status != NQ_OK)
        store->is_writer = store->was_created = false;
}

// Even a reader asks for write access, to roll back a transaction that a kill cut short.
// SQLite's default journal is kept: unlike WAL, it is safe on a shared file system.
static void connect(nq_store *store, const char *name) {
    int code = sqlite3_open_v2(name, &store->db, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, NULL);
    expect_ok(store, store->db, code);
    if (code == SQLITE_OK)
        sqlite3_busy_timeout(store->db, BUSY_TIMEOUT_MS);
}

static void open_path(nq_store *store, const char *path, nq_access access) {
    store->path = strdup(path);
    if (!store->path) {
        store->status = nq_out_of_memory(&store->error);
        return;
    }
    open_file(store, access);
    if (store->status == NQ_OK)
        claim_file(store);
    if (store->status != NQ_OK)
        return;
    char *absolute = realpath(path, NULL); // SQLite reads meanings into ":memory:" and "file:..."
    if (absolute)
        connect(store, absolute);
    else
        fail(store, NQ_IO_FAILURE, "cannot open", strerror(errno));
    free(absolute);
}

void nq_store_open(nq_store *store, const char *path, nq_access access) {
    *store = (nq_store){.file = -1, .is_writer = !path};
    if (path)
        open_path(store, path, access);
    else
        connect(store, "");
}

static bool file_is_empty(const nq_store *store) {
    struct stat info;
    return store->file < 0 || (fstat(store->file, &info) == 0 && info.st_size == 0);
}

void nq_store_close(nq_store *store) {
    sqlite3_close_v2(store->db); // rolls back what was not committed
    if (store->was_created && file_is_empty(store))
        nq_store_remove(store);
    if (store->file >= 0)
        close(store->file);
    free(store->path);
}

void nq_store_persist(nq_store *store, const char *path) {
    if (store->status != NQ_OK)
        return;
    nq_store temporary = *store;
    nq_store_open(store, path, NQ_CREATE);
    if (store->status == NQ_OK) {
        sqlite3_backup *copy = sqlite3_backup_init(store->db, "main", temporary.db, "main");
        int code = copy ? sqlite3_backup_step(copy, -1) : sqlite3_errcode(store->db);
        sqlite3_backup_finish(copy);
        expect_ok(store, store->db, code == SQLITE_DONE ? SQLITE_OK : code);
    }
    nq_store_close(&temporary);
}

void nq_store_remove(nq_store *store) {
    if (store->path && store->is_writer)
        unlink(store->path);
    store->was_created = false;
}

bool nq_store_is_empty(nq_store *store) {
    nq_store_number(store, "PRAGMA schema_version"); // rolls back a creation that was cut short
    return store->status == NQ_OK && file_is_empty(store);
}

bool nq_store_has_other_writer(const nq_store *store) {
    struct flock lock = WRITER_LOCK;
    return fcntl(store->file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

void nq_store_script(nq_store *store, const char *sql) {
    if (store->status == NQ_OK)
        expect_ok(store, store->db, sqlite3_exec(store->db, sql, NULL, NULL, NULL));
}

int64_t nq_store_number(nq_store *store, const char *sql) {
    sqlite3_stmt *query = nq_store_prepare(store, sql);
    int64_t number = nq_store_step(store, query) ? sqlite3_column_int64(query, 0) : 0;
    sqlite3_finalize(query);
    return number;
}

sqlite3_stmt *nq_store_prepare(nq_store *store, const char *sql) {
    sqlite3_stmt *statement = NULL;
    if (store->status == NQ_OK)
        expect_ok(store, store->db, sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL));
    return statement;
}

void nq_store_bind(sqlite3_stmt *statement, const char *types, ...) {
    if (!statement)
        return;
    sqlite3_reset(statement);
    va_list values;
    va_start(values, types);
    for (int i = 0; types[i]; i++) {
        if (types[i] == 'i')
            sqlite3_bind_int(statement, i + 1, va_arg(values, int));
        else if (types[i] == 'u')
            sqlite3_bind_int64(statement, i + 1, (int64_t)va_arg(values, uint64_t));
        else if (types[i] == 'd')
            sqlite3_bind_double(statement, i + 1, va_arg(values, double));
        else
            sqlite3_bind_text(statement, i + 1, va_arg(values, const char *), -1, SQLITE_STATIC);
    }
    va_end(values);
}

bool nq_store_step(nq_store *store, sqlite3_stmt *statement) {
    if (store->status != NQ_OK)
        return false;
    int code = sqlite3_step(statement);
    if (code != SQLITE_ROW && code != SQLITE_DONE)
        expect_ok(store, store->db, code);
    return code == SQLITE_ROW;
}

const char *nq_store_text(sqlite3_stmt *statement, int column) {
    const unsigned char *text = sqlite3_column_text(statement, column);
    return text ? (const char *)text : "";
}

nq_status nq_store_check(const nq_store *store, nq_error *error) {
    if (store->status != NQ_OK)
        *error = store->error;
    return store->status;
}
