/* Every block here is only lent to the C library. The program works in the current folder, and makes its own
   sockets. */
#include "check.h"

#include <arpa/inet.h>
#include <dlfcn.h>
#include <err.h>
#include <errno.h>
#include <error.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <libintl.h>
#include <netdb.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <regex.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <syslog.h>
#include <unistd.h>

CASE messages(void)
{
    char *word = TEXT("lent");
    error(0, 0, "error %s", word);
    error_at_line(0, 0, "file", 7, "error_at_line %s", word);
    errno = ENOENT;
    warn("warn %s", word);
    warnx("warnx %s", word);
    /* The mask keeps the message from the system's log. */
    setlogmask(LOG_MASK(LOG_EMERG));
    syslog(LOG_DEBUG, "syslog %s", word);
    free(word);
}

CASE translations(void)
{
    char *word = TEXT("lent");
    char *domain = TEXT("no-such-domain");
    CHECK(SAME(textdomain(domain), "no-such-domain") && SAME(bindtextdomain(domain, word), "lent"));
    CHECK(SAME(gettext(word), "lent") && SAME(dgettext(domain, word), "lent"));
    fprintf(stderr, gettext("gettext %s\n"), word);
    fprintf(stderr, dngettext(domain, "one %s\n", "dngettext %s\n", 2), word);
    free(domain);
    free(word);
}

CASE calls_at(void)
{
    char *folder = TEXT("folder");
    char *file = TEXT("file");
    char *other = TEXT("other");
    char *target = NEW(char, 16);
    struct stat *status = NEW(struct stat, 1);
    struct timespec *times = NEW(struct timespec, 2);
    CHECK(mkdirat(AT_FDCWD, folder, 0700) == 0);
    int at = openat(AT_FDCWD, folder, O_RDONLY | O_DIRECTORY);
    CHECK(mknodat(at, file, S_IFREG | 0600, 0) == 0 && faccessat(at, file, R_OK, 0) == 0);
    CHECK(fchmodat(at, file, 0400, 0) == 0 && fchownat(at, file, -1, -1, 0) == 0);
    times[1].tv_sec = 86400;
    CHECK(utimensat(at, file, times, 0) == 0 && linkat(at, file, at, other, 0) == 0);
    CHECK(fstatat(at, other, status, 0) == 0);
    CHECK(status->st_nlink == 2 && status->st_mtime == 86400 && (status->st_mode & 0777) == 0400);
    CHECK(unlinkat(at, other, 0) == 0 && symlinkat(file, at, other) == 0);
    CHECK(readlinkat(at, other, target, 15) == 4 && SAME(target, "file"));
    CHECK(renameat(at, other, at, file) == 0 && mkfifoat(at, other, 0600) == 0);
    CHECK(unlinkat(at, other, 0) == 0 && unlinkat(at, file, 0) == 0);
    CHECK(close(at) == 0 && unlinkat(AT_FDCWD, folder, AT_REMOVEDIR) == 0);
    free(times);
    free(status);
    free(target);
    free(other);
    free(file);
    free(folder);
}

CASE links(void)
{
    char *file = TEXT("file");
    char *hard = TEXT("hard");
    char *soft = TEXT("soft");
    char *folder = NEW(char, 2048);
    CHECK(close(creat(file, 0600)) == 0 && link(file, hard) == 0 && symlink(hard, soft) == 0);
    char *resolved = realpath(soft, NULL);
    char *here = getcwd(folder, 2048);
    CHECK(resolved && here && SAME(resolved + strlen(here), "/hard"));
    CHECK(unlink(soft) == 0 && unlink(hard) == 0 && unlink(file) == 0);
    free(resolved);
    free(folder);
    free(soft);
    free(hard);
    free(file);
}

CASE parts_of_text(void)
{
    char *path = TEXT("/usr/lib/");
    char *name = TEXT("name");
    char *words = TEXT("a bb");
    char *fields = TEXT("x::y");
    char *rest;
    CHECK(SAME(basename(path), "lib") && SAME(dirname(path), "/usr") && SAME(dirname(name), "."));
    CHECK(SAME(strtok_r(words, " ", &rest), "a") && SAME(strtok_r(NULL, " ", &rest), "bb"));
    rest = fields;
    CHECK(SAME(strsep(&rest, ":"), "x") && SAME(strsep(&rest, ":"), "") && SAME(rest, "y"));
    free(fields);
    free(words);
    free(name);
    free(path);
}

CASE patterns(void)
{
    char *name = TEXT("main.c");
    char *glob = TEXT("*.[ch]");
    char *expression = TEXT("a(i+)n");
    regex_t *compiled = NEW(regex_t, 1);
    regmatch_t *matches = NEW(regmatch_t, 2);
    CHECK(fnmatch(glob, name, 0) == 0 && fnmatch(glob, expression, 0) == FNM_NOMATCH);
    CHECK(regcomp(compiled, expression, REG_EXTENDED) == 0);
    free(expression);
    CHECK(regexec(compiled, name, 2, matches, 0) == 0 && matches[1].rm_so == 2 && matches[1].rm_eo == 3);
    regfree(compiled);
    free(matches);
    free(compiled);
    free(glob);
    free(name);
}

CASE names(void)
{
    char *user = TEXT("root");
    char *host = TEXT("127.0.0.1");
    char *port = TEXT("8");
    struct addrinfo *hints = NEW(struct addrinfo, 1);
    struct addrinfo *found;
    struct passwd *entry = getpwnam(user);
    free(user);
    CHECK(entry && entry->pw_uid == 0 && SAME(entry->pw_name, "root"));
    hints->ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
    hints->ai_family = AF_INET;
    CHECK(getaddrinfo(host, port, hints, &found) == 0);
    free(hints);
    free(port);
    free(host);
    struct sockaddr_in *address = (struct sockaddr_in *)found->ai_addr;
    CHECK(address->sin_port == htons(8) && address->sin_addr.s_addr == htonl(INADDR_LOOPBACK));
    freeaddrinfo(found);
}

CASE commands(void)
{
    char *failing = TEXT("exit 3");
    char *printing = TEXT("echo printed");
    char *line = NEW(char, 16);
    int status = system(failing);
    CHECK(WIFEXITED(status) && WEXITSTATUS(status) == 3);
    FILE *output = popen(printing, "r");
    CHECK(output && fgets(line, 16, output) && SAME(line, "printed\n") && pclose(output) == 0);
    free(line);
    free(printing);
    free(failing);
}

CASE loading(void)
{
    char *file = TEXT("libm.so.6");
    char *symbol = TEXT("floor");
    void *library = dlopen(file, RTLD_NOW);
    CHECK(library);
    double (*function)(double) = (double (*)(double))dlsym(library, symbol);
    free(symbol);
    free(file);
    CHECK(function && function(2.5) == 2 && dlclose(library) == 0);
}

CASE exchange(int client, int server)
{
    struct iovec *pieces = NEW(struct iovec, 2);
    char *first = TEXT("ab");
    char *second = TEXT("cd");
    struct pollfd *polled = NEW(struct pollfd, 1);
    fd_set *selected = NEW(fd_set, 1);
    struct timeval *patience = NEW(struct timeval, 1);
    pieces[0] = (struct iovec){first, 2};
    pieces[1] = (struct iovec){second, 2};
    CHECK(writev(client, pieces, 2) == 4);
    *polled = (struct pollfd){.fd = server, .events = POLLIN};
    CHECK(poll(polled, 1, -1) == 1 && polled->revents == POLLIN);
    FD_SET(server, selected);
    CHECK(select(server + 1, selected, NULL, NULL, patience) == 1 && FD_ISSET(server, selected));
    pieces[0].iov_len = 1;
    pieces[1].iov_len = 3;
    CHECK(readv(server, pieces, 2) == 4 && SAME(first, "ab") && SAME(second, "bcd"));
    free(patience);
    free(selected);
    free(polled);
    free(second);
    free(first);
    free(pieces);
}

CASE sockets(void)
{
    struct sockaddr_un *address = NEW(struct sockaddr_un, 1);
    struct sockaddr_un *peer = NEW(struct sockaddr_un, 1);
    socklen_t size = sizeof *peer;
    int listener = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0);
    *address = (struct sockaddr_un){AF_UNIX, "socket"};
    CHECK(bind(listener, (struct sockaddr *)address, sizeof *address) == 0 && listen(listener, 1) == 0);
    CHECK(connect(client, (struct sockaddr *)address, sizeof *address) == 0);
    CHECK(getpeername(client, (struct sockaddr *)peer, &size) == 0 && SAME(peer->sun_path, "socket"));
    CHECK(unlink(address->sun_path) == 0);
    free(peer);
    free(address);
    exchange(client, accept(listener, NULL, NULL));
}

/* The bounds of the locks leave the pointer beside them alone. */
CASE locks(void)
{
    struct guarded {
        pthread_mutex_t mutex;
        pthread_cond_t changed;
        pthread_rwlock_t shared;
        char *text;
    };
    struct guarded *guarded = NEW(struct guarded, 1);
    guarded->text = TEXT("guarded");
    CHECK(pthread_mutex_init(&guarded->mutex, NULL) == 0 && pthread_cond_init(&guarded->changed, NULL) == 0);
    CHECK(pthread_mutex_lock(&guarded->mutex) == 0 && pthread_mutex_trylock(&guarded->mutex) == EBUSY);
    CHECK(pthread_cond_timedwait(&guarded->changed, &guarded->mutex, &(struct timespec){0}) == ETIMEDOUT);
    CHECK(pthread_cond_signal(&guarded->changed) == 0 && pthread_mutex_unlock(&guarded->mutex) == 0);
    CHECK(pthread_rwlock_init(&guarded->shared, NULL) == 0 && pthread_rwlock_rdlock(&guarded->shared) == 0);
    CHECK(pthread_rwlock_trywrlock(&guarded->shared) == EBUSY && pthread_rwlock_unlock(&guarded->shared) == 0);
    CHECK(pthread_mutex_destroy(&guarded->mutex) == 0 && SAME(guarded->text, "guarded"));
    free(guarded->text);
    free(guarded);
}

int main(void)
{
    messages();
    translations();
    calls_at();
    links();
    parts_of_text();
    patterns();
    names();
    commands();
    loading();
    sockets();
    locks();
    /* It has copied what it needs. */
    CHECK(SAME(textdomain(NULL), "no-such-domain") && SAME(bindtextdomain("no-such-domain", NULL), "lent"));
}
