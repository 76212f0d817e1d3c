# Every mutation still finds its text and its tests, and the check names each one that does not.
[ -f "$top_srcdir/testsuite/mutations/mutations.ini" ] || unsupported "a release has no mutations"
requires "${PYTHON:-python3}"
"$top_srcdir/scripts/mutations" --check

mkdir -p scripts testsuite/{mutations,unheap.dg/trial,unit}
cp "$top_srcdir/scripts/mutations" scripts
cp "$top_srcdir/testsuite/mutations/mutations.py" testsuite/mutations
touch testsuite/unheap.dg/trial/test.c testsuite/unit/trial.c
printf 'only\n    once; twice; twice;\n' >source.c

# section NAME FILE FIND TESTS
section() { printf '[%s]\nfile = %s\nfind = %s\nreplace =\ntests = %s\n' "$@"; }
{
    printf '[format]\nversion = 1\n'
    section fresh source.c 'only once' 'unheap.dg/trial/test.c unheap.dg/trial/t* testsuite/unit/trial'
    section moved gone.c once unheap.dg/trial
    section reworded source.c never unheap.dg/trial
    section repeated source.c twice unheap.dg/trial
    section renamed source.c once 'unheap.dg/trial/gone.c testsuite/unit/gone'
    section untested source.c once ''
} >testsuite/mutations/mutations.ini

scripts/mutations --check fresh
fails_with 'moved: there is no file gone.c' scripts/mutations --check
grep -F 'reworded: source.c has this text 0 times' messages
grep -F 'repeated: source.c has this text 2 times' messages
grep -F 'renamed: there is no test unheap.dg/trial/gone.c' messages
grep -F 'renamed: there is no test testsuite/unit/gone' messages
grep -F 'untested: names no test' messages
not grep fresh messages
[ ! -e build ]
