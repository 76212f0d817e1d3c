/* SPDX-License-Identifier: 0BSD */
/* The table of remaining sites that a counted program prints at exit. */
#include "output.h"
#include "outside.h"
#include "snapshot.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

/* One very long name should not push every row to the right. */
enum { WIDEST_COLUMN = 40 };

static const char *type_of(const struct totals *row)
{
    return *row->site->type ? row->site->type : "-";
}

/* A call has its callee for a type. */
static const char *after_type(const struct totals *row)
{
    return row->outside && *row->site->type ? "()" : "";
}

static size_t widen(size_t width, size_t length)
{
    return length > width && length <= WIDEST_COLUMN ? length : width;
}

static void print_cell(struct output *output, const char *text, const char *ending, size_t width)
{
    size_t length = strlen(text) + strlen(ending);
    unheap_print_text(output, text, "");
    unheap_print(output, "%s%*s  ", ending, length < width ? (int)(width - length) : 0, "");
}

static const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

static void print_summary(struct output *output, const struct snapshot *snapshot, size_t rows)
{
    struct totals all = {0};
    for (size_t i = 0; i < snapshot->count; i++)
        unheap_add_totals(&all, &snapshot->sites[i]);
    uint64_t allocations = heap_allocations(&all), bytes = heap_bytes(&all);
    unheap_print(output, "%" PRIu64 " heap allocation%s (%" PRIu64 " byte%s) at %zu site%s, ", allocations,
                 plural(allocations), bytes, plural(bytes), rows, plural(rows));
    unheap_print(output, "%" PRIu64 " still live; %" PRIu64 " request%s served without the heap\n", all.live,
                 all.served, plural(all.served));
}

static void print_row(struct output *output, const struct totals *row, size_t type_width,
                      size_t function_width)
{
    unheap_print(output, "%12" PRIu64 " %14" PRIu64 " ", heap_allocations(row), heap_bytes(row));
    if (row->outside)
        unheap_print(output, "%11s  ", "-");
    else
        unheap_print(output, "%11" PRIu64 "  ", row->live);
    print_cell(output, type_of(row), after_type(row), type_width);
    if (row->outside && row->site->id == NO_CALL_ID) {
        unheap_print(output, "outside counted code\n");
        return;
    }
    print_cell(output, row->site->function, "", function_width);
    unheap_print_text(output, row->site->file, "");
    unheap_print(output, ":%" PRIu32, row->site->line);
    if (row->outside)
        unheap_print(output, "  (by uncounted code)");
    if (row->fallbacks || row->served)
        unheap_print(output, "  (%" PRIu64 " fell back, %" PRIu64 " served)", row->fallbacks, row->served);
    unheap_print(output, "\n");
}

static void print_rows(struct output *output, const struct totals *sites, size_t rows)
{
    size_t type_width = strlen("type");
    size_t function_width = strlen("function");
    for (const struct totals *row = sites; row < sites + rows; row++) {
        type_width = widen(type_width, strlen(type_of(row)) + strlen(after_type(row)));
        function_width = widen(function_width, strlen(row->site->function));
    }
    unheap_print(output, "%12s %14s %11s  ", "allocations", "bytes", "still live");
    print_cell(output, "type", "", type_width);
    print_cell(output, "function", "", function_width);
    unheap_print(output, "file:line\n");
    for (const struct totals *row = sites; row < sites + rows; row++)
        print_row(output, row, type_width, function_width);
}

void unheap_print_table(const struct snapshot *snapshot, bool is_fork)
{
    struct output output = {.descriptor = STDERR_FILENO};
    size_t rows = 0;
    while (rows < snapshot->count && heap_allocations(&snapshot->sites[rows]))
        rows++;
    unheap_print(&output, "unheap: ");
    if (is_fork)
        unheap_print(&output, "in child process %ld: ", (long)getpid());
    print_summary(&output, snapshot, rows);
    if (!unheap_sees_outside)
        unheap_print(&output, "Not counted: what libraries allocate by themselves. The link is static, or "
                              "another malloc comes before libunheap's.\n");
    if (rows)
        print_rows(&output, snapshot->sites, rows);
    unheap_flush(&output);
}
