# Writes a program of many modules, which share a few helpers. Each module has a static helper of the same name.
# shellcheck disable=SC2034 # The test uses `sources`.
cat >helpers.c <<'END'
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define APART __attribute__((noinline))

char last_message[64];
static long copies;

APART static void *checked(void *block)
{
    if (!block)
        abort();
    return block;
}

APART char *copy(const char *text)
{
    copies++;
    return checked(strdup(text));
}

APART void drop(char *text)
{
    free(text);
}

APART void note(const char *format, ...)
{
    va_list rest;
    va_start(rest, format);
    vsnprintf(last_message, sizeof last_message, format, rest);
    va_end(rest);
}

long copies_made(void)
{
    return copies;
}
END
modules=(1 2 3 4 5 6)
for i in "${modules[@]}"; do
    cat >"module$i.c" <<END
#include <string.h>

char *copy(const char *text);
void drop(char *text);
void note(const char *format, ...);

__attribute__((noinline)) static size_t weigh(const char *text)
{
    return strlen(text) * $i;
}

__attribute__((noipa)) size_t first$i(const char *text)
{
    char *word = copy(text);
    size_t weight = weigh(word);
    drop(word);
    return weight;
}

__attribute__((noipa)) size_t second$i(const char *text)
{
    char *word = copy(text);
    size_t weight = weigh(word);
    note("%s $i", word);
    drop(word);
    return weight;
}
END
done
{
    printf '#include <string.h>\nextern char last_message[];\nlong copies_made(void);\n'
    printf 'size_t first%s(const char *), second%s(const char *);\n' 1 1 2 2 3 3 4 4 5 5 6 6
    printf 'int main(int argc, char **argv)\n{\n    size_t sum = 0;\n'
    printf '    sum += first%s(argc ? "ab" : ""), sum += second%s(argc ? "c" : "");\n' 1 1 2 2 3 3 4 4 5 5 6 6
    printf '    return sum != 63 || copies_made() != 12 || strcmp(last_message, "c 6");\n}\n'
} >main.c
sources=(helpers.c module*.c main.c)
