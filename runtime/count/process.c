/* SPDX-License-Identifier: 0BSD */
/* The runtime's life in a process: start, fork and exit, and the functions of unheap.h. */
#define _GNU_SOURCE 1
#include "events.h"
#include "objects.h"
#include "output.h"
#include "outside.h"
#include "snapshot.h"
#include "uncounted.h"
#include "../unheap.h"

#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static atomic_bool started;
static bool is_fork;

/* UNHEAP_PROFILE, or NULL; and for a relative one, where the program was before any chdir. */
static const char *profile_pattern;
static const char *profile_directory = "";

static struct totals add_all_sites(void)
{
    struct totals all = {0};
    struct totals totals;
    for (uint32_t index = 1, limit = unheap_site_limit(); index < limit; index++)
        if (unheap_total(index, &totals))
            unheap_add_totals(&all, &totals);
    return all;
}

struct unheap_counters unheap_read_counters(void)
{
    struct totals all = add_all_sites();
    return (struct unheap_counters){all.allocations, all.bytes, all.live, all.fallbacks, all.served};
}

struct unheap_totals unheap_read_totals(void)
{
    struct totals all = add_all_sites();
    return (struct unheap_totals){heap_allocations(&all), heap_bytes(&all), all.outside,
                                  all.served + all.spared, unheap_sees_outside};
}

void unheap_reset_counters(void)
{
    unheap_forget_owners();
    unheap_reset_ledgers();
}

/* The child counts only what it does itself, so that the profiles of all processes add up. */
static void enter_child(void)
{
    is_fork = true;
    unheap_release_other_ledgers();
    unheap_reset_counters();
}

static void read_environment(void)
{
    const char *pattern = secure_getenv("UNHEAP_PROFILE");
    char directory[PATH_MAX];
    if (!pattern || !*pattern) {
        unheap_profiling = false;
        return;
    }
    profile_pattern = unheap_keep_text(pattern);
    if (*pattern != '/' && getcwd(directory, sizeof directory))
        profile_directory = unheap_keep_text(directory);
}

void unheap_v1_start(void)
{
    int saved = errno;
    if (!atomic_exchange(&started, true)) {
        read_environment();
        pthread_atfork(NULL, NULL, enter_child);
    }
    if (unheap_has_new_objects()) {
        if (profile_pattern)
            unheap_list_objects();
        if (unheap_watch_uncounted_code)
            unheap_watch_uncounted_code();
    }
    errno = saved;
}

/* False if the path is too long. A child never takes its parent's file: without %p, it appends its id. */
static bool expand_pattern(char path[PATH_MAX])
{
    long process = getpid();
    bool needs_id = is_fork;
    int used = snprintf(path, PATH_MAX, "%s%s", profile_directory, *profile_directory ? "/" : "");
    for (const char *next = profile_pattern; *next && used < PATH_MAX; next++) {
        if (next[0] == '%' && next[1] == 'p') {
            used += snprintf(path + used, (size_t)(PATH_MAX - used), "%ld", process);
            needs_id = false;
            next++;
        } else {
            used += snprintf(path + used, (size_t)(PATH_MAX - used), "%c", *next);
            next += next[0] == '%' && next[1] == '%';
        }
    }
    if (needs_id && used < PATH_MAX)
        used += snprintf(path + used, (size_t)(PATH_MAX - used), ".%ld", process);
    return used < PATH_MAX;
}

static void complain_once(const char *path, int error)
{
    static atomic_bool complained;
    if (atomic_exchange(&complained, true))
        return;
    struct output output = {.descriptor = STDERR_FILENO};
    unheap_print(&output, "unheap: cannot write the profile '");
    unheap_print_text(&output, path, "");
    unheap_print(&output, "': %s\n", strerrordesc_np(error));
    unheap_flush(&output);
}

int unheap_write_profile(void)
{
    if (!profile_pattern)
        return EINVAL;
    int saved = errno;
    int error = ENAMETOOLONG;
    char path[PATH_MAX];
    if (expand_pattern(path)) {
        struct snapshot *snapshot = unheap_take_snapshot();
        error = snapshot ? unheap_save_profile(snapshot, path) : ENOMEM;
        if (snapshot)
            unheap_drop_snapshot(snapshot);
    }
    if (error)
        complain_once(path, error);
    errno = saved;
    return error;
}

static void print_table(void)
{
    struct snapshot *snapshot = unheap_take_snapshot();
    if (!snapshot)
        return;
    unheap_print_table(snapshot, is_fork);
    unheap_drop_snapshot(snapshot);
}

/* Runs after the program's exit handlers and destructors, whose frees count too. */
__attribute__((destructor(101))) static void finish(void)
{
    if (!started)
        return;
    int saved = errno;
    if (profile_pattern)
        unheap_write_profile();
    else
        print_table();
    if (unheap_incomplete) {
        struct output output = {.descriptor = STDERR_FILENO};
        unheap_print(&output, "unheap: the counts are incomplete: there was no memory left to keep them\n");
        unheap_flush(&output);
    }
    errno = saved;
}
