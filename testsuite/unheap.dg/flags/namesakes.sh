# Another library's `send` is not the C library's, though -isystem makes its header a system header: not with the
# same type, and not in a header of the same name.
mkdir -p include/sys include/channel/sys
cat >library.c <<'END'
#include HEADER

static const void *box;

RESULT send(int channel, const void *message, unsigned long size, int flags)
{
    box = message;
    return 0;
}

const char *receive(void)
{
    return box;
}
END
cat >main.c <<'END'
#include HEADER
#include <stdlib.h>
#include <string.h>

const char *receive(void);

static __attribute__((noipa)) void post(int value)
{
    char *message = malloc(32);
    if (!message)
        abort();
    memset(message, value, 32);
    send(-1, message, 32, 0);
}

static __attribute__((noipa)) void scribble(void)
{
    volatile char dead[8192];
    for (size_t i = 0; i < sizeof dead; i++)
        dead[i] = 'x';
}

int main(void)
{
    post(1);
    scribble();
#ifdef RESULT
    return receive()[20] != 1;
#endif
}
END

# is_kept HEADER RESULT
is_kept() {
    local flags=(-O2 -std=c11 -isystem include "-DHEADER=<$1>" "-DRESULT=$2")
    echo "$2 send(int, const void *, unsigned long, int);" >"include/$1"
    plain_gcc "${flags[@]}" -c library.c
    for lto in -fno-lto -flto; do
        remarks_of "${flags[@]}" $lto main.c library.o -o program
        grep -q "note: passed as argument 2 to .*'send'" remarks
        allocates 1 ./program
    done
}

is_kept channel.h int
is_kept channel.h long
is_kept sys/socket.h int
is_kept channel/sys/socket.h long

# The real one keeps nothing. It is given no open descriptor here.
for lto in -fno-lto -flto; do
    unheap_gcc -O2 -std=c11 $lto '-DHEADER=<sys/socket.h>' main.c -o program
    allocates 0 ./program
done
