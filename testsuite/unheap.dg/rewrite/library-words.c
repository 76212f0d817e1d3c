/* Each way in which a row lets a block stay on the stack, and a twin in which the block has to leave it. */
#include "support/probe.h"

#include <error.h>
#include <libintl.h>
#include <pthread.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

static char sink[64];

CASE int formatted(const char *folder)
{
    char *path;
    CHECK(asprintf(&path, "%s/%s", folder, "null") == 9); /* { dg-rewritten {stack buffer} } */
    int found = !access(path, F_OK);
    free(path);
    return found;
}

CASE int split(const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack buffer} } */
    char *rest;
    int count = 0;
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        count++;
    free(copy);
    return count;
}

CASE int second_word_escapes(const char *text)
{
    char *copy = strdup(text); /* { dg-refused {global 'published'} } */
    char *rest;
    strtok_r(copy, " ", &rest);
    published = strtok_r(NULL, " ", &rest) - 2;
    return 1;
}

CASE int separated(const char *text)
{
    char *copy = strdup(text); /* { dg-rewritten {stack buffer} } */
    char *rest = copy;
    int count = 0;
    while (strsep(&rest, ","))
        count++;
    free(copy);
    return count;
}

CASE int first_field_is_freed(const char *text)
{
    char *rest = strdup(text); /* { dg-rewritten {stack buffer} } */
    char *first = strsep(&rest, ",");
    int length = (int)strlen(first);
    free(first);
    return length;
}

CASE int field_escapes(const char *text)
{
    char *rest = strdup(text); /* { dg-refused {global 'published'} } */
    published = strsep(&rest, ",");
    return 1;
}

struct reader {
    char *line;
    size_t room;
    char *name;
};

CASE int reads_a_line(FILE *file, const char *name)
{
    struct reader reader;
    reader.line = malloc(reader.room = 64); /* { dg-refused {given to ... which may reallocate it} } */
    reader.name = strdup(name);             /* { dg-rewritten {stack buffer} } */
    int same = getline(&reader.line, &reader.room, file) > 0 && !strcmp(reader.line, reader.name);
    free(reader.line);
    free(reader.name);
    return same;
}

CASE int translated(const char *text, unsigned long count)
{
    char *copy = strdup(text); /* { dg-rewritten {stack buffer} } */
    snprintf(sink, sizeof sink, count > 5 ? gettext("many %s") : ngettext("%s", "%s, %lu", count), copy, count);
    free(copy);
    return !strcmp(sink, "a, 2");
}

CASE int plural_prints_the_address(const char *text, unsigned long count)
{
    char *copy = strdup(text); /* { dg-refused {may print its address} } */
    snprintf(sink, sizeof sink, ngettext("%s", "%p", count), copy);
    return sscanf(sink, "%p", (void **)&published);
}

CASE int untranslated_escapes(const char *text)
{
    char *copy = strdup(text); /* { dg-refused {global 'published'} } */
    published = gettext(copy);
    return 1;
}

CASE int gathered(const int *pipe, const char *text)
{
    char *sent = strdup(text); /* { dg-rewritten {stack buffer} } */
    char *received = calloc(8, 1); /* { dg-rewritten {moved to the stack} } */
    struct iovec out = {sent, 3}, in = {received, 3};
    int same = writev(pipe[1], &out, 1) == 3 && readv(pipe[0], &in, 1) == 3 && !strcmp(received, "abc");
    free(sent);
    free(received);
    return same;
}

CASE int address_is_gathered(const int *pipe, const char *text)
{
    char *copy = strdup(text); /* { dg-refused {read as data} } */
    struct iovec out = {&copy, sizeof copy};
    return writev(pipe[1], &out, 1) == sizeof copy && read(pipe[0], (void *)&published, sizeof copy) == sizeof copy;
}

CASE int connects(void)
{
    struct sockaddr_un *address = calloc(1, sizeof *address); /* { dg-rewritten {moved to the stack} } */
    int failed = connect(-1, (struct sockaddr *)address, sizeof *address);
    free(address);
    return failed == -1;
}

CASE int locks(void)
{
    pthread_mutex_t *mutex = malloc(sizeof *mutex); /* { dg-rewritten {moved to the stack} } */
    int failed = pthread_mutex_init(mutex, NULL) || pthread_mutex_lock(mutex) || pthread_mutex_unlock(mutex);
    free(mutex);
    return !failed;
}

/* While it is locked, a robust mutex is on a list of its thread's. */
CASE void may_be_robust(const pthread_mutexattr_t *attributes)
{
    pthread_mutex_t *mutex = malloc(sizeof *mutex); /* { dg-refused {'pthread_mutex_init', which may keep it} } */
    pthread_mutex_init(mutex, attributes);
    pthread_mutex_lock(mutex);
}

static int depth;

/* `error` calls the program, so each level of this recursion has to count against the budget. */
CASE void complain(void)
{
    char *word = malloc(2000); /* { dg-rewritten {moved to the stack} } */
    strcpy(word, depth >= 0 ? "" : "never");
    if (++depth < 100)
        error(0, 0, "%s", word);
    free(word);
}

int main(void)
{
    int ends[2];
    char text[] = "name";
    FILE *file = fmemopen(text, 4, "r");
    CHECK(file && !pipe(ends) && !setvbuf(file, NULL, _IONBF, 0) && freopen("/dev/null", "w", stderr));
    CHECK(translated("a", 2) && !setvbuf(stderr, NULL, _IONBF, 0));
    EXPECT(formatted("/dev"), 0);
    EXPECT(split("a bb  c") == 3, 0);
    EXPECT(second_word_escapes("a b"), 1);
    EXPECT(separated("a,,b") == 3, 0);
    EXPECT(first_field_is_freed("ab,c") == 2, 0);
    EXPECT(field_escapes("a,b"), 1);
    EXPECT(reads_a_line(file, "name"), 1);
    EXPECT(translated("a", 2), 0);
    EXPECT(plural_prints_the_address("a", 2), 1);
    EXPECT(untranslated_escapes("a"), 1);
    EXPECT(gathered(ends, "abc"), 0);
    EXPECT(address_is_gathered(ends, "abc"), 1);
    EXPECT(connects(), 0);
    EXPECT(locks(), 0);
    error_print_progname = complain;
    EXPECT_BETWEEN((complain(), depth == 100), 80, 99);
    fclose(file);
    heap_forget_live();
}
