# In a shared library, a call of an exported function is followed only if nothing can be interposed for it.
cat >text.c <<'END'
#include <stdlib.h>
#include <string.h>

VISIBILITY __attribute__((noinline)) char *text_new(const char *from)
{
    return strdup(from);
}

VISIBILITY __attribute__((noinline)) size_t text_length(char *text)
{
    return strlen(text);
}
END
cat >measure.c <<'END'
#include <stdlib.h>
#include <string.h>

char *text_new(const char *from);
size_t text_length(char *text);
void elsewhere(char *text);

size_t measure(const char *from)
{
    char *made = text_new(from);
    char *copy = strdup(from);
    size_t length = strlen(made) + text_length(copy);
    free(made);
    free(copy);
    return length;
}

void pass_on(const char *from)
{
    elsewhere(strdup(from));
}
END
cat >main.c <<'END'
#include <stddef.h>

size_t measure(const char *from);

void elsewhere(char *text) {}

int main(void)
{
    return measure("abc") != 6;
}
END
cat >interposer.c <<'END'
unsigned long text_length(char *text)
{
    return 0;
}
END
echo '{ global: measure; pass_on; local: *; };' >exports.map
plain_gcc -O2 -fPIC -shared interposer.c -o interposer.so

build() {
    remarks_of -O2 -flto -fPIC -shared -DVISIBILITY="${visibility:-}" -fplugin-arg-unheap-thread-cache=0 "$@" \
        text.c measure.c -o libtext.so
    plain_gcc main.c -L. -ltext -Wl,-rpath,"$PWD" -o program
}

build
allocates 2 ./program
not env LD_PRELOAD=./interposer.so ./program
grep -q "passed as argument 1 to 'text_length', which is exported, so another library may interpose" remarks
grep -q "and 'text_new' is exported, so its callers must allow for another library to interpose" remarks
[ "$(grep -c 'to change that: compile and link with -fno-semantic-interposition' remarks)" -eq 2 ]
grep -q "'elsewhere', whose body is in a shared library or an object without -flto" remarks
not grep -q 'link with -flto' remarks

for flag in -fno-semantic-interposition -Wl,--version-script=exports.map; do
    build $flag
    allocates 0 ./program
done
build -Wl,-Bsymbolic-functions -fplugin-arg-unheap-symbolic-functions
allocates 0 ./program
LD_PRELOAD=./interposer.so ./program
for kind in hidden protected; do
    visibility="__attribute__((visibility(\"$kind\")))" build
    allocates 0 ./program
done

# A weak function may still lose to another object of the same link.
cat text.c measure.c >both.c
remarks_of -O2 -fPIC -c -DVISIBILITY='__attribute__((weak))' -fplugin-arg-unheap-symbolic-functions both.c
grep -q "'text_length', whose body may be replaced" remarks
not grep -q optimized: remarks
