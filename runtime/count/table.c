/* SPDX-License-Identifier: 0BSD */
/* The table of remaining sites that a counted program prints at exit. */
#include "output.h"
#include "snapshot.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* One very long name should not push every row to the right. */
enum { WIDEST_COLUMN = 40 };

static const char *type_of(const struct site *site)
{
    return *site->type ? site->type : "-";
}

static size_t widen(size_t width, const char *text)
{
    size_t length = strlen(text);
    return length > width && length <= WIDEST_COLUMN ? length : width;
}

static void print_cell(struct output *output, const char *text, size_t width)
{
    size_t length = strlen(text);
    unheap_print_text(output, text, "");
    unheap_print(output, "%*s  ", length < width ? (int)(width - length) : 0, "");
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_summary(struct output *output, const struct snapshot *snapshot, size_t rows)
{
    struct totals all = {0};
    for (size_t i = 0; i < snapshot->count; i++) {
        all.allocations += snapshot->sites[i].allocations;
        all.bytes += snapshot->sites[i].bytes;
        all.live += snapshot->sites[i].live;
        all.served += snapshot->sites[i].served;
    }
    unheap_print(output, "%" PRIu64 " heap allocation%s (%" PRIu64 " byte%s) at %zu site%s, ",
                 all.allocations, plural(all.allocations), all.bytes, plural(all.bytes), rows, plural(rows));
    unheap_print(output, "%" PRIu64 " still live; %" PRIu64 " request%s served without the heap\n", all.live,
                 all.served, plural(all.served));
}

static void print_rows(struct output *output, const struct totals *sites, size_t rows)
{
    size_t type_width = strlen("type");
    size_t function_width = strlen("function");
    for (size_t i = 0; i < rows; i++) {
        type_width = widen(type_width, sites[i].site->type);
        function_width = widen(function_width, sites[i].site->function);
    }
    unheap_print(output, "%12s %14s %11s  ", "allocations", "bytes", "still live");
    print_cell(output, "type", type_width);
    print_cell(output, "function", function_width);
    unheap_print(output, "file:line\n");
    for (const struct totals *row = sites; row < sites + rows; row++) {
        unheap_print(output, "%12" PRIu64 " %14" PRIu64 " %11" PRIu64 "  ", row->allocations, row->bytes,
                     row->live);
        print_cell(output, type_of(row->site), type_width);
        print_cell(output, row->site->function, function_width);
        unheap_print_text(output, row->site->file, "");
        unheap_print(output, ":%" PRIu32, row->site->line);
        if (row->fallbacks || row->served)
            unheap_print(output, "  (%" PRIu64 " fell back, %" PRIu64 " served)", row->fallbacks,
                         row->served);
        unheap_print(output, "\n");
    }
}

void unheap_print_table(const struct snapshot *snapshot, bool is_fork)
{
    struct output output = {.descriptor = STDERR_FILENO};
    size_t rows = 0;
    while (rows < snapshot->count && snapshot->sites[rows].allocations)
        rows++;
    unheap_print(&output, "unheap: ");
    if (is_fork)
        unheap_print(&output, "in child process %ld: ", (long)getpid());
    print_summary(&output, snapshot, rows);
    if (rows)
        print_rows(&output, snapshot->sites, rows);
    unheap_flush(&output);
}
