/* Every block here is still known to the C library when its function has returned, and is used after that. */
#include "check.h"

#include <error.h>
#include <getopt.h>
#include <pthread.h>
#include <pwd.h>
#include <search.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <syslog.h>
#include <unistd.h>

static FILE *buffered, *in_memory;
static pthread_key_t key;
static pthread_t thread;
static struct passwd user;
static void *tree;
static const char *returned[4];
static int poller;

static void *identity(void *argument)
{
    return argument;
}

static int compare(const void *left, const void *right)
{
    return strcmp(left, right);
}

CASE give_arguments(void)
{
    CHECK(putenv(TEXT("KEPT=putenv")) == 0);
    CHECK(SAME(strtok(TEXT("first strtok"), " "), "first"));
    CHECK(setvbuf(buffered, NEW(char, 256), _IOFBF, 256) == 0 && fputs("setvbuf", buffered) >= 0);
    in_memory = fmemopen(TEXT("fmemopen"), 8, "r");
    CHECK(pthread_setspecific(key, TEXT("pthread_setspecific")) == 0);
    CHECK(pthread_create(&thread, NULL, identity, TEXT("pthread_create")) == 0);
    CHECK(tsearch(TEXT("tsearch"), &tree, compare));
    error_at_line(0, 0, TEXT("file"), 1, "once");
    /* Nothing is logged, so nothing reads this one. */
    openlog(TEXT("openlog"), 0, LOG_USER);
}

CASE give_members(void)
{
    char *arguments[] = {"program", "-o", NULL, NULL};
    arguments[2] = TEXT("getopt");
    CHECK(getopt(3, arguments, "o:") == 'o');
    struct epoll_event event = {EPOLLIN, {.ptr = TEXT("epoll_ctl")}};
    CHECK(epoll_ctl(poller, EPOLL_CTL_ADD, eventfd(1, 0), &event) == 0);
    struct passwd *found;
    CHECK(getpwnam_r("root", &user, NEW(char, 1024), 1024, &found) == 0 && found);
}

CASE give_robust_mutex(void)
{
    pthread_mutexattr_t attributes;
    pthread_mutex_t *mutex = NEW(pthread_mutex_t, 1);
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_setrobust(&attributes, PTHREAD_MUTEX_ROBUST);
    CHECK(pthread_mutex_init(mutex, &attributes) == 0 && pthread_mutex_lock(mutex) == 0);
}

CASE give_results(void)
{
    returned[0] = getcwd(NEW(char, 2048), 2048);
    returned[1] = strerror_r(-1, NEW(char, 256), 256);
    returned[2] = ctermid(NEW(char, 256));
    returned[3] = mkdtemp(TEXT("keptXXXXXX"));
}

CASE overwrite_stack(void)
{
    volatile char bytes[16384];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = '?';
}

int main(void)
{
    char line[16];
    void *result;
    struct epoll_event event;
    error_one_per_line = 1;
    buffered = tmpfile();
    poller = epoll_create1(0);
    CHECK(buffered && pthread_key_create(&key, NULL) == 0);
    give_arguments();
    give_members();
    give_robust_mutex();
    give_results();
    overwrite_stack();

    CHECK(SAME(getenv("KEPT"), "putenv") && SAME(strtok(NULL, " "), "strtok"));
    rewind(buffered);
    CHECK(fgets(line, sizeof line, buffered) && SAME(line, "setvbuf"));
    CHECK(fgets(line, sizeof line, in_memory) && SAME(line, "fmemopen"));
    CHECK(SAME(pthread_getspecific(key), "pthread_setspecific"));
    CHECK(pthread_join(thread, &result) == 0 && SAME(result, "pthread_create"));
    CHECK(tfind("tsearch", &tree, compare));
    error_at_line(0, 0, "file", 1, "twice");
    CHECK(error_message_count == 1);
    CHECK(SAME(optarg, "getopt") && SAME(user.pw_name, "root"));
    CHECK(epoll_wait(poller, &event, 1, -1) == 1 && SAME(event.data.ptr, "epoll_ctl"));
    CHECK(*returned[0] == '/' && SAME(returned[1], "Unknown error -1") && SAME(returned[2], "/dev/tty"));
    CHECK(rmdir(returned[3]) == 0);
}
