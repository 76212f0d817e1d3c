/* Reads the text that print.c writes. So that tests can be short, ids and statements may be left out, and a
   body with no `bb` line is one basic block. */
#include "notation.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { OCTAL_DIGITS = 3, ONLY_BB = IR_EXIT_BB + 1 };

struct parser {
    const char *at;
    unsigned line;
    const char *error;
    struct facts *facts;
    ir_body_list *bodies;
    uint32_t bb; /* That the next op is in. */
};

static void fail(struct parser *parser, const char *expected)
{
    if (!parser->error)
        parser->error = arena_format("line %u: expected %s at '%.*s'", parser->line, expected,
                                     (int)strcspn(parser->at, "\n"), parser->at);
    parser->at += strlen(parser->at);
}

/* The length of the next word, which is 0 at a mark or at the end of the line. */
static size_t word_length(struct parser *parser)
{
    parser->at += strspn(parser->at, " \t\r");
    return strcspn(parser->at, " \t\r\n=,()#");
}

static bool accept_mark(struct parser *parser, const char *mark)
{
    word_length(parser);
    bool found = strncmp(parser->at, mark, strlen(mark)) == 0;
    parser->at += found ? strlen(mark) : 0;
    return found;
}

static bool accept_word(struct parser *parser, const char *word)
{
    return word_length(parser) == strlen(word) && accept_mark(parser, word);
}

static bool accept_name(struct parser *parser, const char *const *names, uint32_t *index)
{
    for (uint32_t i = 0; names[i]; i++)
        if (accept_word(parser, names[i])) {
            *index = i;
            return true;
        }
    return false;
}

static uint32_t parse_name(struct parser *parser, const char *const *names)
{
    uint32_t index = 0;
    if (!accept_name(parser, names, &index))
        fail(parser, arena_format("a word such as '%s'", names[1]));
    return index;
}

static bool at_number(const struct parser *parser)
{
    return isdigit((unsigned char)parser->at[*parser->at == '-']);
}

static int64_t parse_number(struct parser *parser)
{
    char *end = NULL;
    word_length(parser);
    if (!at_number(parser)) {
        fail(parser, "a number");
        return 0;
    }
    int64_t number = (int64_t)strtoull(parser->at, &end, 0);
    parser->at = end;
    return number;
}

/* Small enough to size an array by. */
static uint32_t parse_index(struct parser *parser)
{
    enum { LARGEST_INDEX = 1 << 26 };
    int64_t index = parse_number(parser);
    if (index >= 0 && index < LARGEST_INDEX)
        return (uint32_t)index;
    fail(parser, "a smaller number");
    return 0;
}

static float parse_weight(struct parser *parser)
{
    char *end = NULL;
    if (!word_length(parser) || !at_number(parser))
        fail(parser, "a number");
    float weight = strtof(parser->at, &end);
    parser->at = end;
    return weight;
}

static struct extent parse_extent(struct parser *parser)
{
    int64_t low = *parser->at == '.' ? -EXTENT_FAR : parse_number(parser);
    if (!accept_mark(parser, ".."))
        return extent_exactly(low);
    struct extent extent = extent_between(low, at_number(parser) ? parse_number(parser) : EXTENT_FAR, 1);
    if (accept_mark(parser, "/")) {
        extent.stride = (uint32_t)parse_number(parser);
        extent.phase = accept_mark(parser, "+") ? (uint32_t)parse_number(parser) : 0;
    }
    return extent;
}

static const char *parse_text(struct parser *parser)
{
    byte_list text = {0};
    bool opened = accept_mark(parser, "\"");
    for (; opened && *parser->at && !strchr("\"\n", *parser->at); parser->at++) {
        bool is_escape = *parser->at == '\\' && strspn(parser->at + 1, "01234567") >= OCTAL_DIGITS;
        PUSH(text, is_escape ? (char)strtol(arena_format("%.3s", parser->at + 1), NULL, 8) : *parser->at);
        parser->at += is_escape ? OCTAL_DIGITS : 0;
    }
    if (!opened || !accept_mark(parser, "\""))
        fail(parser, "a text in quotes");
    PUSH(text, '\0');
    const char *kept = arena_copy(text.at, text.count);
    CLEAR(text);
    return kept;
}

static bool accept_value(struct parser *parser, ir_value *value)
{
    if (!accept_mark(parser, "%"))
        return accept_name(parser, fixed_value_names, value);
    *value = parse_index(parser);
    if (parser->bodies->count && LAST(*parser->bodies).value_count <= *value)
        LAST(*parser->bodies).value_count = *value + 1;
    return true;
}

/* A function is declared by being named. */
static function_id parse_function(struct parser *parser)
{
    struct facts *facts = parser->facts;
    size_t length = word_length(parser);
    const char *symbol = arena_format("%.*s", (int)length, parser->at);
    if (!length)
        fail(parser, "a function");
    parser->at += length;
    function_id id = 1;
    if (accept_mark(parser, "#"))
        id = parse_index(parser);
    else
        while (id < facts->functions.count && strcmp(facts->functions.at[id].symbol, symbol) != 0)
            id++;
    if (!id)
        fail(parser, "an id above 0");
    while (facts->functions.count <= id)
        PUSH(facts->functions, (struct ir_function){.symbol = ""});
    struct ir_function *function = &facts->functions.at[id];
    function->symbol = symbol;
    function->name = function->name ? function->name : symbol;
    return id;
}

static void parse_member(struct parser *parser, const struct attribute *attribute, void *member)
{
    index_list *list = member;
    switch (attribute->type) {
    case ATTRIBUTE_ENUM:
        *(uint32_t *)member = parse_name(parser, attribute->names);
        break;
    case ATTRIBUTE_NUMBER:
    case ATTRIBUTE_BITS:
        *(int64_t *)member = parse_number(parser);
        break;
    case ATTRIBUTE_WEIGHT:
        *(float *)member = parse_weight(parser);
        break;
    case ATTRIBUTE_EXTENT:
        *(struct extent *)member = parse_extent(parser);
        break;
    case ATTRIBUTE_TEXT:
        *(const char **)member = parse_text(parser);
        break;
    case ATTRIBUTE_FUNCTION:
        *(function_id *)member = parse_function(parser);
        break;
    case ATTRIBUTE_FUNCTIONS:
    case ATTRIBUTE_INDEXES:
        do
            PUSH(*list,
                 attribute->type == ATTRIBUTE_FUNCTIONS ? parse_function(parser) : parse_index(parser));
        while (accept_mark(parser, ","));
        break;
    default:
        *(uint32_t *)member = (uint32_t)parse_number(parser);
    }
}

static bool accept_attribute(struct parser *parser, const struct attribute *attribute, void *member)
{
    uint32_t bit = 0;
    if (attribute->type == ATTRIBUTE_FLAGS) {
        if (!accept_name(parser, attribute->names, &bit))
            return false;
        *(uint32_t *)member |= 1U << bit;
    } else if (!accept_word(parser, attribute->key)) {
        return false;
    } else if (attribute->type == ATTRIBUTE_BOOL) {
        *(bool *)member = true;
    } else if (accept_mark(parser, "=")) {
        parse_member(parser, attribute, member);
    } else {
        fail(parser, "'='");
    }
    return true;
}

static void parse_attributes(struct parser *parser, const struct attribute *attributes, void *record)
{
    while (word_length(parser)) {
        const struct attribute *attribute = attributes;
        while (attribute->key && !accept_attribute(parser, attribute, (char *)record + attribute->offset))
            attribute++;
        if (!attribute->key)
            fail(parser, "an attribute");
    }
}

static void start_bb(struct parser *parser, struct ir_body *body, uint32_t bb)
{
    while (body->bbs.count <= bb || body->bbs.count <= IR_EXIT_BB)
        PUSH(body->bbs, (struct ir_bb){0});
    parser->bb = bb;
    body->bbs.at[bb].first_op = body->bbs.at[bb].end_op = body->ops.count;
}

static void parse_bb(struct parser *parser, struct ir_body *body)
{
    start_bb(parser, body, parse_index(parser));
    while (accept_mark(parser, "->")) {
        uint32_t successor = parse_index(parser);
        ir_add_edge(body, parser->bb, successor, accept_mark(parser, "chance=") ? parse_weight(parser) : 1);
    }
}

static void parse_arguments(struct parser *parser, struct ir_body *body, struct ir_op *op)
{
    op->first_argument = body->arguments.count;
    do {
        struct ir_argument argument = {.passing = parse_name(parser, passing_names)};
        accept_value(parser, &argument.value);
        parse_attributes(parser, argument_attributes, &argument);
        PUSH(body->arguments, argument);
        op->argument_count++;
    } while (accept_mark(parser, ","));
    if (!accept_mark(parser, ")"))
        fail(parser, "')'");
}

/* As opposed to a value, a list of arguments or an attribute. */
static bool at_callee(struct parser *parser)
{
    size_t length = word_length(parser);
    struct parser ahead = *parser;
    ir_value value = IR_NONE;
    /* A function may be called `unknown`, so its id decides. */
    if (length && parser->at[length] == '#')
        return true;
    if (!length || accept_value(&ahead, &value))
        return false;
    ahead.at += length;
    return accept_mark(&ahead, "(");
}

static void parse_op(struct parser *parser, struct ir_body *body)
{
    if (!body->bbs.count) {
        ir_add_edge(body, IR_ENTRY_BB, ONLY_BB, 1);
        ir_add_edge(body, ONLY_BB, IR_EXIT_BB, 1);
        start_bb(parser, body, ONLY_BB);
    }
    struct ir_op op = {.bb = parser->bb};
    op.statement = accept_mark(parser, "@") ? parse_index(parser) : parser->line;
    if (accept_value(parser, &op.result) && !accept_mark(parser, "="))
        fail(parser, "'='");
    op.code = parse_name(parser, code_names);
    if (at_callee(parser))
        op.callee = parse_function(parser);
    if (accept_value(parser, &op.a))
        accept_value(parser, &op.b);
    if (accept_mark(parser, "(") && !accept_mark(parser, ")"))
        parse_arguments(parser, body, &op);
    parse_attributes(parser, op_attributes, &op);
    PUSH(body->ops, op);
    body->bbs.at[op.bb].end_op = body->ops.count;
}

static void parse_in_body(struct parser *parser, struct ir_body *body)
{
    if (accept_word(parser, "bb")) {
        parse_bb(parser, body);
    } else if (accept_word(parser, "scope")) {
        parse_index(parser);
        PUSH(body->scopes, (struct ir_scope){0});
        parse_attributes(parser, scope_attributes, &LAST(body->scopes));
    } else if (accept_word(parser, "statement")) {
        parse_index(parser);
        PUSH(body->statements, (struct ir_statement){0});
        parse_attributes(parser, statement_attributes, &LAST(body->statements));
    } else {
        parse_op(parser, body);
    }
}

static void parse_body(struct parser *parser)
{
    PUSH(*parser->bodies,
         (struct ir_body){.function = parse_function(parser), .value_count = IR_FIRST_VALUE});
    struct ir_body *body = &LAST(*parser->bodies);
    for (ir_value parameter = IR_NONE; accept_value(parser, &parameter);)
        PUSH(body->parameters, parameter);
    parse_attributes(parser, body_attributes, body);
}

static void parse_line(struct parser *parser)
{
    struct facts *facts = parser->facts;
    if (accept_word(parser, "function")) {
        /* Its attributes may declare other functions, and so move this one. */
        function_id id = parse_function(parser);
        struct ir_function function = facts->functions.at[id];
        parse_attributes(parser, function_attributes, &function);
        facts->functions.at[id] = function;
    } else if (accept_word(parser, "table")) {
        parse_index(parser);
        PUSH(facts->tables, (struct ir_table){0});
        parse_attributes(parser, table_attributes, &LAST(facts->tables));
    } else if (facts->tables.count > 1 && accept_word(parser, "entry")) {
        PUSH(LAST(facts->tables).entries, (struct ir_entry){0});
        parse_attributes(parser, entry_attributes, &LAST(LAST(facts->tables).entries));
    } else if (accept_word(parser, "holder")) {
        parse_index(parser);
        PUSH(facts->holders, (struct ir_holder){0});
        parse_attributes(parser, holder_attributes, &LAST(facts->holders));
    } else if (accept_word(parser, "body")) {
        parse_body(parser);
    } else if (accept_mark(parser, ";")) {
        parser->at += strcspn(parser->at, "\n");
    } else if (word_length(parser) && parser->bodies->count) {
        parse_in_body(parser, &LAST(*parser->bodies));
    } else if (word_length(parser)) {
        fail(parser, "a function, a table or a body");
    }
}

const char *facts_parse(const char *text, struct facts *facts, ir_body_list *bodies)
{
    struct parser parser = {.at = text, .line = 1, .facts = facts, .bodies = bodies};
    for (; *parser.at; parser.line++) {
        parse_line(&parser);
        if (!accept_mark(&parser, "\n") && *parser.at)
            fail(&parser, "the end of the line");
    }
    return parser.error;
}
