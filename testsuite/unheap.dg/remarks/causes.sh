# Obstacles are stacked. The report ranks them all, and each one that is mended leaves the next at the head.

cat >app.c <<'END'
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define APART __attribute__((noinline))
struct request { char *path; struct request *next; };
int verbose;
APART static void note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
}
APART static int answer(const struct request *request) { return *request->path != '/'; }
int (*volatile handler)(const struct request *) = answer;
APART static struct request *parse(const char *path)
{
    struct request *request = calloc(1, sizeof *request);
    request->path = strdup(path);
    return request;
}
APART static int serve(const char *path)
{
    struct request *request = parse(path);
    int status = HANDLER(request); /* Pointer. */
    if (verbose)
        note(FORMAT, request->path); /* Format. */
    free(request->path);
    free(request);
    return status;
}
char *last;
int main(void)
{
    for (int i = 0; i < 44; i++)
        if (serve("/"))
            return 1;
    for (int i = 0; i < 12; i++)
        free(last), last = strdup("kept"); /* Global. */
    return 0;
}
END
line_of() { echo "app.c:$(grep -n "/\* $1\. " app.c | cut -d: -f1)"; }

# Leaves the ranking, without its advice, in the file `ranking`.
rank() {
    remarks_of -O2 -fplugin-arg-unheap-count -fplugin-arg-unheap-record "$@" app.c -o app
    UNHEAP_PROFILE=run ./app
    "$top_builddir/unheap-report" app run | tee report | sed -n '/^What keeps/,/^$/p' | grep '%, from' >ranking
    cat report
}

pointer="$(line_of Pointer): passed to a call through a function pointer"
format="$(line_of Format): this call of 'note' has a format that may print an address, which counts for all calls of 'note'"
global="$(line_of Global): stored in the global 'last'"

rank -DHANDLER=handler '-DFORMAT="%p"'
diff - ranking <<END
  88.0%, from 1 site: $pointer
    After it, up to 88.0%, from 1 site: $format
  12.0%, from 1 site: $global
END
grep "^$(line_of Format):.*note: another cause.*this call of 'note'" remarks

rank -DHANDLER=answer '-DFORMAT="%p"'
diff - ranking <<END
  78.6%, from 1 site: $format
  21.4%, from 1 site: $global
END

rank -DHANDLER=answer '-DFORMAT="%s"'
diff - ranking <<<"  100%, from 1 site: $global"

echo 'The record has the digest of the source, which an edit changes and line ends do not.'
page() { "$top_builddir/unheap-report" app run --html page.html 2>&1; }
[ -z "$(page)" ]
sed -i 's/$/\r/; 1s/^/\xef\xbb\xbf/' app.c
[ -z "$(page)" ]
rank -DHANDLER=answer '-DFORMAT="%s"'
[ -z "$(page)" ]
sed -i '2s/^/\n/' app.c
page | grep edited
