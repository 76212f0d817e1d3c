# Even in a standard header of the C library's own folder, a function is known only if it has the table's type.
mkdir -p include/sys
echo '#include_next <sys/cdefs.h>' >include/sys/cdefs.h
echo 'RESULT send(int, const void *, unsigned long, int);' >include/sys/socket.h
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

remarks_of -O2 -isystem include -DRESULT=long -c post.c
grep -q 'optimized: .*moved to the stack' remarks
remarks_of -O2 -isystem include -DRESULT=int -c post.c
grep -q "note: passed as argument 2 to .*'send'" remarks
not grep -q optimized: remarks
