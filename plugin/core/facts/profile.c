/* Reads the profile that libunheap writes. The whole file is kept, and the sites' names point into it. */
#include "profile.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAGIC "unheap-profile\t"
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { FORMAT_VERSION = 1, ID_DIGITS = 16, FIRST_READ = 4096 };

enum site_field {
    FIELD_KEYWORD,
    FIELD_ID,
    FIELD_HOME,
    FIELD_ALLOCATIONS,
    FIELD_BYTES,
    FIELD_FALLBACKS,
    FIELD_SERVED,
    FIELD_SERVED_BYTES,
    FIELD_PEAK_LIVE,
    FIELD_LIVE,
    FIELD_LINE,
    FIELD_COLUMN,
    FIELD_SIZES,
    FIELD_TYPE,
    FIELD_FUNCTION,
    FIELD_FILE,
    SITE_FIELDS
};

struct profile {
    char *text;
    struct profile_site *sites; /* Sorted by id. */
    size_t count;
};

struct reader {
    char *next, *end;
    size_t line;
    char *error;
    size_t error_size;
};

__attribute__((format(printf, 2, 3))) static void explain(const struct reader *reader, const char *format,
                                                          ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reader->error, reader->error_size, format, arguments);
    va_end(arguments);
}

/* A macro, so that analyzers see that it is false. */
#define fail(...) (explain(__VA_ARGS__), false)

static bool damaged(const struct reader *reader, const char *cause)
{
    return fail(reader, "damaged profile: line %zu %s", reader->line, cause);
}

static bool truncated(const struct reader *reader)
{
    return fail(reader, "truncated profile: its 'end' line is missing");
}

static size_t mark_length(const char *text, size_t size)
{
    size_t length = strlen(BYTE_ORDER_MARK);
    return size >= length && memcmp(text, BYTE_ORDER_MARK, length) == 0 ? length : 0;
}

static bool starts_like_a_profile(const char *text, size_t size)
{
    size_t mark = mark_length(text, size);
    return memcmp(text + mark, MAGIC, size - mark < strlen(MAGIC) ? size - mark : strlen(MAGIC)) == 0;
}

/* Stops at the first block of a foreign file, which may be huge. */
static bool load(struct profile *profile, struct reader *reader, FILE *file)
{
    size_t size = 0;
    for (size_t capacity = FIRST_READ; !feof(file); capacity *= 2) {
        char *grown = realloc(profile->text, capacity);
        if (!grown)
            return fail(reader, "%s", strerror(ENOMEM));
        profile->text = grown;
        size += fread(grown + size, 1, capacity - size, file);
        if (ferror(file))
            return fail(reader, "%s", strerror(errno));
        if (!starts_like_a_profile(grown, size))
            return fail(reader, "not an unheap profile");
    }
    if (size == 0)
        return fail(reader, "truncated profile: the file is empty");
    reader->next = profile->text + mark_length(profile->text, size);
    reader->end = profile->text + size;
    /* A carriage return by itself ends a line too. */
    for (char *at = reader->next; at + 1 < reader->end; at++)
        if (at[0] == '\r' && at[1] != '\n')
            *at = '\n';
    return true;
}

/* Cuts TEXT at each SEPARATOR, keeps the first MOST parts, and returns how many there are. */
static size_t split(char *text, char separator, char **parts, size_t most)
{
    size_t count = 0;
    for (; text; count++) {
        if (count < most)
            parts[count] = text;
        text = strchr(text, separator);
        if (text)
            *text++ = '\0';
    }
    return count;
}

static bool is_blank(char byte)
{
    return byte == ' ' || byte == '\t' || byte == '\r';
}

/* Cuts off the blanks that an editor left before STOP. One tab stays, since the last field may be empty. */
static void trim(const char *start, char *stop)
{
    bool has_tab = false;
    for (; stop > start && is_blank(stop[-1]); stop--)
        has_tab |= stop[-1] == '\t';
    if (has_tab)
        *stop++ = '\t';
    *stop = '\0';
}

/* The number of fields on the next line, or 0 after an error. */
static size_t read_line(struct reader *reader, char *fields[SITE_FIELDS])
{
    char *start = reader->next;
    char *stop = memchr(start, '\n', (size_t)(reader->end - start));
    reader->line++;
    if (!stop) {
        truncated(reader);
        return 0;
    }
    reader->next = stop + 1;
    if (memchr(start, '\0', (size_t)(stop - start))) {
        damaged(reader, "holds a NUL byte");
        return 0;
    }
    trim(start, stop);
    return split(start, '\t', fields, SITE_FIELDS);
}

static bool parse_number(const char *text, uint64_t *value)
{
    if (!*text || text[strspn(text, "0123456789")])
        return false;
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return errno == 0;
}

static const char *unescape(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (from[0] == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2])) {
            const char digits[] = {from[1], from[2], '\0'};
            *to++ = (char)strtol(digits, NULL, 16);
            from += 2;
        } else {
            *to++ = *from;
        }
    }
    *to = '\0';
    return text;
}

static bool parse_site(const struct reader *reader, char *fields[SITE_FIELDS], struct profile_site *site)
{
    const char *id = fields[FIELD_ID];
    if (strlen(id) != ID_DIGITS || strspn(id, "0123456789abcdef") != ID_DIGITS)
        return damaged(reader, "has a bad site id");
    site->id = strtoull(id, NULL, 16);

    uint64_t numbers[SITE_FIELDS];
    for (int field = FIELD_ALLOCATIONS; field <= FIELD_COLUMN; field++)
        if (!parse_number(fields[field], &numbers[field]))
            return damaged(reader, "has a bad number");
    site->split = strcmp(fields[FIELD_HOME], "partial") == 0;
    site->allocations = numbers[FIELD_ALLOCATIONS];
    site->served = numbers[FIELD_SERVED];
    site->peak_live = numbers[FIELD_PEAK_LIVE];

    char *sizes[PROFILE_BUCKETS];
    if (split(fields[FIELD_SIZES], ',', sizes, PROFILE_BUCKETS) != PROFILE_BUCKETS)
        return damaged(reader, "has a bad histogram");
    for (int bucket = 0; bucket < PROFILE_BUCKETS; bucket++)
        if (!parse_number(sizes[bucket], &site->sizes[bucket]))
            return damaged(reader, "has a bad number");

    site->function = unescape(fields[FIELD_FUNCTION]);
    site->file = unescape(fields[FIELD_FILE]);
    return true;
}

static bool parse_version(struct reader *reader)
{
    char *fields[SITE_FIELDS];
    uint64_t version = 0;
    size_t count = read_line(reader, fields);
    if (count == 0)
        return false;
    if (count < 2 || !parse_number(fields[1], &version) || version == 0)
        return damaged(reader, "has a bad version");
    if (version > FORMAT_VERSION)
        return fail(reader, "newer profile: it has version %s, and this unheap reads version %d", fields[1],
                    FORMAT_VERSION);
    return true;
}

static bool parse_end(struct reader *reader, const char *stated_text, size_t found)
{
    uint64_t stated = 0;
    if (!parse_number(stated_text, &stated) || stated != found)
        return damaged(reader, "states another number of sites than the file holds");
    for (; reader->next < reader->end; reader->next++)
        if (!is_blank(*reader->next) && *reader->next != '\n')
            return damaged(reader, "is the end, but more follows");
    return true;
}

/* Whether all that is left is the right `end` line, without its newline. */
static bool has_bare_end(const struct reader *reader, size_t found)
{
    char line[sizeof "end\t18446744073709551615"];
    size_t length = (size_t)snprintf(line, sizeof line, "end\t%zu", found);
    const char *stop = reader->end;
    while (stop > reader->next && is_blank(stop[-1]))
        stop--;
    return (size_t)(stop - reader->next) == length && memcmp(reader->next, line, length) == 0;
}

static bool parse_records(struct profile *profile, struct reader *reader)
{
    size_t capacity = 0;
    while (!has_bare_end(reader, profile->count)) {
        char *fields[SITE_FIELDS];
        size_t count = read_line(reader, fields);
        if (count == 0)
            return false;
        if (strcmp(fields[0], "end") == 0)
            return parse_end(reader, count > 1 ? fields[1] : "", profile->count);
        if (strcmp(fields[0], "site") != 0)
            continue;
        if (count < SITE_FIELDS)
            return damaged(reader, "has too few fields");
        if (profile->count == capacity) {
            capacity = 2 * capacity + 64;
            struct profile_site *grown = realloc(profile->sites, capacity * sizeof *grown);
            if (!grown)
                return fail(reader, "%s", strerror(ENOMEM));
            profile->sites = grown;
        }
        if (!parse_site(reader, fields, &profile->sites[profile->count++]))
            return false;
    }
    return true;
}

static int compare_ids(const void *left, const void *right)
{
    const struct profile_site *a = left, *b = right;
    return (a->id > b->id) - (a->id < b->id);
}

static bool sort_sites(struct profile *profile, const struct reader *reader)
{
    if (profile->count > 0)
        qsort(profile->sites, profile->count, sizeof *profile->sites, compare_ids);
    for (size_t i = 1; i < profile->count; i++)
        if (profile->sites[i].id == profile->sites[i - 1].id)
            return fail(reader, "damaged profile: site %016llx appears twice",
                        (unsigned long long)profile->sites[i].id);
    return true;
}

struct profile *profile_read(const char *path, char *error, size_t error_size)
{
    struct reader reader = {.error_size = error_size};
    reader.error = error;
    FILE *file = fopen(path, "rb");
    if (!file) {
        explain(&reader, "%s", strerror(errno));
        return NULL;
    }
    struct profile *profile = calloc(1, sizeof *profile);
    if (!profile)
        explain(&reader, "%s", strerror(ENOMEM));
    bool loaded = profile && load(profile, &reader, file);
    (void)fclose(file);
    if (loaded && parse_version(&reader) && parse_records(profile, &reader) && sort_sites(profile, &reader))
        return profile;
    profile_free(profile);
    return NULL;
}

void profile_free(struct profile *profile)
{
    if (!profile)
        return;
    free(profile->sites);
    free(profile->text);
    free(profile);
}

const struct profile_site *profile_find(const struct profile *profile, uint64_t id)
{
    const struct profile_site key = {.id = id};
    return profile->count ? bsearch(&key, profile->sites, profile->count, sizeof key, compare_ids) : NULL;
}

size_t profile_site_count(const struct profile *profile)
{
    return profile->count;
}

const struct profile_site *profile_at(const struct profile *profile, size_t index)
{
    return &profile->sites[index];
}
