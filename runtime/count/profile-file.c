/* SPDX-License-Identifier: 0BSD */
/* Writes a profile, in the format of docs/formats.md. */
#define _GNU_SOURCE 1
#include "objects.h"
#include "output.h"
#include "outside.h"
#include "snapshot.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void print_field(struct output *output, const char *text)
{
    unheap_print(output, "\t");
    unheap_print_text(output, text, "%");
}

static void print_site(struct output *output, const struct totals *totals)
{
    const struct site *site = totals->site;
    const uint64_t numbers[] = {totals->allocations, totals->bytes,        totals->fallbacks,
                                totals->served,      totals->served_bytes, totals->peak_live,
                                totals->live,        site->line,           site->column};
    unheap_print(output, "site\t%016" PRIx64 "\t%s", site->id, unheap_home_name(site->home));
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        unheap_print(output, "\t%" PRIu64, numbers[i]);
    for (int bucket = 0; bucket < SIZE_BUCKETS; bucket++)
        unheap_print(output, "%c%" PRIu64, bucket ? ',' : '\t', totals->sizes[bucket]);
    print_field(output, site->type);
    print_field(output, site->function);
    print_field(output, site->file);
    unheap_print(output, "\n");
    const uint64_t *misses = totals->misses;
    if (misses[POOL_MISS_NO_ROOM] || misses[POOL_MISS_NO_PERMIT] || misses[POOL_MISS_SMALL_STEP])
        unheap_print(output, "missed\t%016" PRIx64 "\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\n", site->id,
                     misses[POOL_MISS_NO_ROOM], misses[POOL_MISS_NO_PERMIT], misses[POOL_MISS_SMALL_STEP]);
    if (totals->spared)
        unheap_print(output, "spared\t%016" PRIx64 "\t%" PRIu64 "\n", site->id, totals->spared);
}

static void print_call(struct output *output, const struct totals *totals)
{
    const struct site *call = totals->site;
    unheap_print(output, "call\t%016" PRIx64, call->id);
    print_field(output, call->type);
    print_field(output, call->function);
    print_field(output, call->file);
    unheap_print(output, "\t%" PRIu32 "\t%" PRIu32 "\t%" PRIu64 "\t%" PRIu64 "\n", call->line, call->column,
                 totals->outside, totals->outside_bytes);
}

static void print_counts(struct output *output, const struct snapshot *snapshot)
{
    struct totals beneath_no_call = {0};
    size_t sites = 0;
    for (const struct totals *row = snapshot->sites; row < snapshot->sites + snapshot->count; row++) {
        if (!row->outside) {
            print_site(output, row);
            sites++;
        } else if (row->site->id == NO_CALL_ID) {
            beneath_no_call = *row;
        } else {
            print_call(output, row);
        }
    }
    if (unheap_sees_outside)
        unheap_print(output, "outside\t%" PRIu64 "\t%" PRIu64 "\n", beneath_no_call.outside,
                     beneath_no_call.outside_bytes);
    unheap_print(output, "end\t%zu\n", sites);
}

static int write_and_close(const struct snapshot *snapshot, int descriptor)
{
    if (descriptor < 0)
        return errno;
    struct output output = {.descriptor = descriptor};
    unheap_print(&output, "unheap-profile\t1\nprocess\t%ld\n", (long)getpid());
    for (const struct loaded_object *object = unheap_loaded_objects; object; object = object->next) {
        unheap_print(&output, "object");
        print_field(&output, object->path);
        unheap_print(&output, "\n");
    }
    print_counts(&output, snapshot);
    int error = unheap_flush(&output);
    return close(descriptor) != 0 && !error ? errno : error;
}

static int replace_file(const struct snapshot *snapshot, const char *path)
{
    static atomic_uint serial;
    const char *slash = strrchr(path, '/');
    char temporary[PATH_MAX];
    int descriptor = -1;
    do {
        if (snprintf(temporary, sizeof temporary, "%.*s.unheap-%ld-%u.tmp",
                     slash ? (int)(slash + 1 - path) : 0, path, (long)getpid(),
                     serial++) >= (int)sizeof temporary)
            return ENAMETOOLONG;
        descriptor = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    } while (descriptor < 0 && errno == EEXIST);
    int error = write_and_close(snapshot, descriptor);
    if (!error && rename(temporary, path) != 0)
        error = errno;
    if (error && descriptor >= 0)
        unlink(temporary);
    return error;
}

int unheap_save_profile(const struct snapshot *snapshot, const char *path)
{
    /* A rename must not replace a device, a pipe or a symbolic link. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_and_close(snapshot, open(path, O_WRONLY | O_CLOEXEC));
    char target[PATH_MAX];
    return replace_file(snapshot, realpath(path, target) ? target : path);
}
