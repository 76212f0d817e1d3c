# A profile of an older source gets a warning, and never makes a program wrong.
# shellcheck shell=bash source=/dev/null
. "$here/support/rows.sh"

train 6000
sed -i '1s/^/\n\n\n/' rows.c
tune
grep -q 'warning: .*rows.profile' messages
allocates 0 ./tuned 10
./tuned 6000

# The site is where it was, but its block now escapes.
cp "$here/support/rows.c" .
sed -i 's/free(row);/static char *volatile last; free(last); last = row;/' rows.c
tune
allocates 100 ./tuned 6000

fails_with absent.profile unheap_gcc -O2 -fplugin-arg-unheap-profile=absent.profile -c rows.c
fails_with rows.c unheap_gcc -O2 -fplugin-arg-unheap-profile=rows.c -c rows.c
