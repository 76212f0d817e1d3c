/* Reads the text of a library's description. */
#define _GNU_SOURCE 1
#include "library.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { VERSION_OF_FORMAT = 1, LARGEST_NUMBER = 1 << 30 };

/* In the order of enum role and of enum row_flag. A zero ends each list. */
static const char *const role_words[] = {
    "number",   "byte",    "length",        "size",           "flag",       "text",
    "reads",    "writes",  "reads-through", "writes-through", "filled",     "destination",
    "source",   "end",     "cursor",        "owned",          "attributes", "sorted",
    "compared", "context", "comparison",    "printf",         "scanf",      "translated",
    "list",     "kept",    "freed",         "copied",         "new",        NULL};
static const char *const effect_words[] = {
    "allocates",           "synchronizes",         "calls-back", "only-writes-first",
    "allocates-by-format", "allocates-by-ceiling", "yields",     NULL};
static const char *const block_words[] = {"zeroed", "padded", "never-fails", NULL};

_Static_assert(1 << (sizeof role_words / sizeof *role_words - 2) == ROLE_NEW, "a role has no word");

struct parser {
    const char *at; /* Never at a blank. */
    const char *error;
};

static void skip(struct parser *parser, size_t length)
{
    parser->at += length;
    while (*parser->at == ' ' || *parser->at == '\t' || *parser->at == '\r')
        parser->at++;
}

static bool at_end_of_line(const struct parser *parser)
{
    return !*parser->at || *parser->at == '\n' || *parser->at == '#';
}

static size_t word_length(const char *at)
{
    size_t length = 0;
    while (isalnum((unsigned char)at[length]) || at[length] == '_' ||
           (at[length] == '-' && at[length + 1] != '>'))
        length++;
    return length;
}

static void expected(struct parser *parser, const char *what)
{
    int length = (int)(word_length(parser->at) ? word_length(parser->at) : strcspn(parser->at, " \t\r\n"));
    if (!parser->error)
        parser->error = at_end_of_line(parser)
                            ? arena_format("expected %s before the end of the line", what)
                            : arena_format("expected %s, not '%.*s'", what, length, parser->at);
}

static void expected_one_of(struct parser *parser, const char *const *words)
{
    const char *list = *words;
    while (*++words)
        list = arena_format("%s%s%s", list, words[1] ? ", " : " or ", *words);
    expected(parser, list);
}

static bool take_sign(struct parser *parser, const char *sign)
{
    bool found = *parser->at == *sign && strncmp(parser->at, sign, strlen(sign)) == 0;
    if (found)
        skip(parser, strlen(sign));
    return found;
}

static bool take_word(struct parser *parser, const char *word)
{
    return *parser->at == *word && word_length(parser->at) == strlen(word) && take_sign(parser, word);
}

/* A bit for each of WORDS that comes next. */
static uint32_t take_words(struct parser *parser, const char *const *words)
{
    for (uint32_t i = 0; isalpha((unsigned char)*parser->at) && words[i]; i++)
        if (take_word(parser, words[i]))
            return 1U << i | take_words(parser, words);
    return 0;
}

/* 0 if no number from 1 to MOST comes next. */
static uint32_t take_number(struct parser *parser, uint32_t most)
{
    char *end = NULL;
    unsigned long number = isdigit((unsigned char)*parser->at) ? strtoul(parser->at, &end, 10) : 0;
    if (!number || number > most || word_length(end))
        return 0;
    skip(parser, (size_t)(end - parser->at));
    return (uint32_t)number;
}

static char *take_text(struct parser *parser, size_t length)
{
    char *text = memcpy(zeroed(length + 1, 1), parser->at, length);
    skip(parser, length);
    return text;
}

static void parse_parameter(struct parser *parser, struct library_row *row)
{
    struct row_parameter parameter = {take_words(parser, role_words), 0};
    if ((!parameter.roles || parameter.roles == ROLE_TEXT) && take_sign(parser, "...")) {
        row->flags |= ROW_VARIADIC | flag_if(parameter.roles, ROW_UNNAMED_TEXT);
        return;
    }
    if (parameter.roles & (ROLE_READS | ROLE_WRITES))
        parameter.bound = take_number(parser, LARGEST_NUMBER);
    parameter.roles |= take_words(parser, role_words);
    if (!parameter.roles || isalpha((unsigned char)*parser->at))
        expected_one_of(parser, role_words);
    PUSH(row->parameters, parameter);
    if (row->parameters.count > MOST_ROW_PARAMETERS)
        parser->error = arena_format("a function may have at most %d parameters", MOST_ROW_PARAMETERS);
}

static void parse_result(struct parser *parser, struct library_row *row)
{
    if (take_word(parser, "new")) {
        row->flags |= ROW_RETURNS_NEW | take_words(parser, block_words) * ROW_ZEROED;
        if (word_length(parser->at))
            expected_one_of(parser, block_words);
        return;
    }
    do {
        if (take_word(parser, "other")) {
            row->flags |= ROW_RETURNS_OTHER;
            continue;
        }
        uint32_t *bits = take_word(parser, "in") ? &row->returned_inside : &row->returned;
        uint32_t position = take_number(parser, row->parameters.count);
        if (position)
            *bits |= 1U << (position - 1);
        else
            expected(parser, bits == &row->returned ? "new, other, in, or the position of a parameter"
                                                    : "the position of a parameter");
    } while (take_word(parser, "or"));
}

static void parse_row(struct parser *parser, struct library_row *row)
{
    if (!isalpha((unsigned char)*parser->at) && *parser->at != '_')
        expected(parser, "the name of a function");
    row->symbol = take_text(parser, word_length(parser->at));
    if (!take_sign(parser, "("))
        expected(parser, "'('");
    for (bool more = *parser->at != ')'; more && !parser->error;) {
        parse_parameter(parser, row);
        more = !(row->flags & ROW_VARIADIC) && take_sign(parser, ",");
    }
    if (!take_sign(parser, ")"))
        expected(parser, row->flags & ROW_VARIADIC ? "')'" : "',' or ')'");
    if (!parser->error && take_sign(parser, "->"))
        parse_result(parser, row);
    else
        row->flags |= ROW_RETURNS_OTHER;
    if (take_sign(parser, ";")) {
        row->flags |= take_words(parser, effect_words);
        if (!at_end_of_line(parser))
            expected_one_of(parser, effect_words);
    }
    if (!at_end_of_line(parser))
        expected(parser, "'->', ';' or the end of the line");
    if (!parser->error)
        parser->error = row_complete(row);
}

static void parse_version(struct parser *parser)
{
    uint32_t version = take_word(parser, "unheap-library") ? take_number(parser, LARGEST_NUMBER) : 0;
    if (!version || !at_end_of_line(parser))
        parser->error = "a description starts with the line 'unheap-library 1', in ASCII or UTF-8";
    else if (version > VERSION_OF_FORMAT)
        parser->error =
            arena_format("this description has version %u, and this unheap reads up to version %d", version,
                         VERSION_OF_FORMAT);
}

static void parse_line(struct parser *parser, struct library *library, uint32_t line)
{
    struct parser ahead = *parser;
    if (!take_word(&ahead, "headers") || *ahead.at == '(') {
        PUSH(library->rows, (struct library_row){.line = line});
        parse_row(parser, &LAST(library->rows));
        return;
    }
    *parser = ahead;
    if (at_end_of_line(parser))
        expected(parser, "the name of a header");
    while (!at_end_of_line(parser))
        PUSH(library->headers, take_text(parser, strcspn(parser->at, " \t\r\n")));
}

static int by_symbol(const void *left, const void *right)
{
    const struct library_row *a = left;
    const struct library_row *b = right;
    int order = strcmp(a->symbol, b->symbol);
    return order ? order : (a->line > b->line) - (a->line < b->line);
}

static const char *sort_rows(struct library *library, uint32_t *line)
{
    if (library->rows.count)
        qsort(library->rows.at, library->rows.count, sizeof *library->rows.at, by_symbol);
    EACH (row, library->rows)
        if (row != library->rows.at && strcmp(row[-1].symbol, row->symbol) == 0) {
            *line = row->line;
            return arena_format("'%s' is described on line %u already", row->symbol, row[-1].line);
        }
    return NULL;
}

const char *library_parse(const char *text, size_t size, struct library *library, uint32_t *line)
{
    struct parser parser = {text, NULL};
    bool has_version = false;
    take_sign(&parser, "\xEF\xBB\xBF");
    for (*line = 1;; ++*line) {
        skip(&parser, 0);
        bool is_blank = at_end_of_line(&parser);
        if (!is_blank && has_version)
            parse_line(&parser, library, *line);
        else if (!is_blank || (!has_version && !*parser.at))
            parse_version(&parser);
        has_version |= !is_blank;
        parser.at = strchrnul(parser.at, '\n');
        if (parser.error || (!*parser.at && has_version))
            break;
        parser.at += *parser.at != '\0';
    }
    if (!parser.error && parser.at != text + size)
        parser.error = "a description is text, and this line has a zero byte";
    const char *error = parser.error ? parser.error : sort_rows(library, line);
    if (error)
        library_clear(library);
    return error;
}

void library_clear(struct library *library)
{
    EACH (header, library->headers)
        free(*header);
    EACH (row, library->rows) {
        free(row->symbol);
        CLEAR(row->parameters);
    }
    CLEAR(library->headers);
    CLEAR(library->rows);
}
