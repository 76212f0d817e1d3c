/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Parses the IR's text from standard input, and prints it again. */
#include "facts/facts.h"

int main(void)
{
    byte_list text = {0};
    for (int byte = getchar(); byte != EOF; byte = getchar())
        PUSH(text, (char)byte);
    PUSH(text, '\0');
    struct facts facts = facts_new(options_default());
    ir_body_list bodies = {0};
    const char *problem = facts_parse(text.at, &facts, &bodies);
    if (problem)
        fprintf(stderr, "reprint-ir: %s\n", problem);
    else
        facts_print(stdout, &facts);
    EACH (body, bodies) {
        if (!problem)
            ir_body_print(stdout, &facts, body);
        ir_body_clear(body);
    }
    CLEAR(bodies);
    facts_clear(&facts);
    CLEAR(text);
    return problem != NULL;
}
