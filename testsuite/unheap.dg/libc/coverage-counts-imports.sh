# scripts/libc-coverage, on a folder whose imports are known.
requires "${PYTHON:-python3}"
requires readelf
coverage() { "$top_srcdir/scripts/libc-coverage" "$@"; }

mkdir 'my bïn'
cat >imports.c <<'END'
#include <stdlib.h>
#include <unistd.h>
void *imports[] = {(void *)free, (void *)link, (void *)unlink, (void *)syscall, (void *)getpid};
int main(void) { return 0; }
END
plain_gcc imports.c -o 'my bïn/program'
cp 'my bïn/program' 'my bïn/copy'
ln -s program 'my bïn/same-file'
cp imports.c 'my bïn/not-a-program'
printf '%s\n' 'unheap-library 1' 'link(text, text)' 'syscall(number, ...); calls-back' >rows.txt

not coverage --library rows.txt 'my bïn' >report
cat report
grep '^2 executables' report
grep -E '^ +2 +take no pointer' report
grep -E '^ +8 100.00% +take a pointer' report
grep -E '^ +6 +75.00% +have a row' report
grep -E '^ +2 +25.00% .* no better than unknown' report
grep -x 'No row: unlink 2' report
grep '^Left out: .*__libc_start_main 2' report

coverage 'my bïn' >report
grep -E '^ +8 100.00% +have a row' report
fails_with 'nowhere is not a folder' coverage nowhere
