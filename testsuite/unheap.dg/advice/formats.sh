# The advice on formats makes the allocation go, and names the call whose format is at fault.
# shellcheck shell=bash source=/dev/null
. "$here/support/advice.sh"

program <<'END'
int main(int argc, char **argv) { char line[99]; SCRATCH(snprintf(line, 99, FORMAT, p) < 1) }
END
advised FORMAT '-DFORMAT="at %p"'
mended '-DFORMAT="at %s"'

program <<'END'
int main(int argc, char **argv) { char *p; if (asprintf(&p, FORMAT, argv[0]) < 0) abort(); argc = !*p; free(p); return argc; }
END
advised UNKNOWN_FORMAT '-DFORMAT="at %p"'
mended '-DFORMAT="at %s"'

program <<'END'
int verbose;
APART LINKAGE int note(const char *format, ...)
{
    char line[99];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    return length < 1;
}
APART void elsewhere(const char *text)
{
    if (verbose)
        DISABLED; /* At fault. */
}
int main(int argc, char **argv) SCRATCH(note("at %s", p))
END
at_fault=case.c:$(grep -n 'At fault' case.c | cut -d: -f1)
advised FORMAT_WITH_ADDRESS -DLINKAGE=static '-DDISABLED=note("%p", text)'
grep "^$at_fault:.*this call of 'note' has a format that may print an address" remarks
mended -DLINKAGE=static '-DDISABLED=note("%s", text)'

advised FORMAT_NOT_CONSTANT -DLINKAGE=static '-DDISABLED=note(getenv(text), 0)'
grep "^$at_fault:.*this call of 'note' has a format that is not a constant" remarks
mended -DLINKAGE=static '-DDISABLED=note("%s", getenv(text))'

advised FORMAT_FROM_ELSEWHERE -DLINKAGE= -DDISABLED=
mended -DLINKAGE=static -DDISABLED=
mended -DLINKAGE= -DDISABLED= -flto
