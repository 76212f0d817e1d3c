#include <stdio.h>
#include <tre.h>

int main(void)
{
    static const char *const patterns[] = {"^([0-9]+)\\.([0-9]+)\\.[0-9.]+ ", "(GET|POST) (/[a-z/]*)",
                                           "user=([a-z]+[0-9]*)", "\\.(png|jpe?g|gif) ",
                                           " ([45][0-9][0-9])$"};
    unsigned long hash = 0;
    for (int i = 0; i < 8000; i++) {
        regex_t regex;
        if (tre_regcomp(&regex, patterns[i % 5], REG_EXTENDED))
            return 1;
        for (int j = 0; j < 8; j++) {
            char line[200];
            regmatch_t match[3];
            snprintf(line, sizeof line, "10.%d.0.%d user=ann%d GET /img/a%d.png %d", i % 200, j, i, j,
                     j ? 200 : 404);
            if (!tre_regexec(&regex, line, 3, match, 0))
                hash = hash * 31 + match[1].rm_so * 100 + match[1].rm_eo;
        }
        tre_regfree(&regex);
    }
    printf("%lx\n", hash);
}
