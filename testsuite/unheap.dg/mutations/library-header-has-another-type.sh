# Even in a standard header of the C library's own folder, a function is known only if it has its row's parameters.
mkdir -p include/sys
echo '#include_next <sys/cdefs.h>' >include/sys/cdefs.h
echo 'long send(int, const void *, unsigned long, LAST);' >include/sys/socket.h
cat >post.c <<'END'
#include <stdlib.h>
#include <sys/socket.h>

void post(int channel)
{
    char *message = calloc(32, 1);
    if (message)
        send(channel, message, 32, 0);
    free(message);
}
END

remarks_of -O2 -isystem include -DLAST=int -c post.c
grep -q 'optimized: .*moved to the stack' remarks
remarks_of -O2 -isystem include -DLAST='void *' -c post.c
grep -q "note: passed as argument 2 to .*'send'" remarks
not grep -q optimized: remarks
