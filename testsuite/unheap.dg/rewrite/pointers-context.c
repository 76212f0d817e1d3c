/* The allocator travels in a context, and has a default. */
#include "support/probe.h"

struct memory { void *(*get)(void *, size_t); void (*put)(void *, void *); void *data; };
struct parser { struct memory memory; char *token; };

static void *plain_get(void *data UNUSED, size_t size) { return malloc(size); }
static void plain_put(void *data UNUSED, void *block) { free(block); }

static void late_put(void *data UNUSED, void *block)
{
    free(published);
    published = block;
}

static NOINLINE struct parser *parser_new(const struct memory *given)
{
    struct memory memory = given ? *given : (struct memory){plain_get, plain_put, NULL};
    struct parser *parser = memory.get(memory.data, sizeof *parser);
    *parser = (struct parser){memory, NULL};
    return parser;
}

static NOINLINE int parser_use_up(struct parser *parser, const char *text)
{
    parser->token = strcpy(parser->memory.get(parser->memory.data, strlen(text) + 1), text);
    int number = atoi(parser->token);
    parser->memory.put(parser->memory.data, parser->token);
    parser->memory.put(parser->memory.data, parser);
    return number;
}

CASE int by_default(const char *text) { return parser_use_up(parser_new(NULL), text); }
CASE int given(const char *text, const struct memory *memory) { return parser_use_up(parser_new(memory), text); }

CASE int replaced(const char *text, void (*put)(void *, void *))
{
    struct parser *parser = parser_new(NULL);
    parser->memory.put = put;
    return parser_use_up(parser, text);
}

int main(void)
{
    void (*put)(void *, void *) = (void (*)(void *, void *))opaque((long)late_put);
    EXPECT(by_default("42") == 42, 0);
    EXPECT(given("42", &(struct memory){plain_get, put, NULL}) == 42 && published, 2);
    EXPECT(replaced("42", put) == 42 && published, 2);
}
