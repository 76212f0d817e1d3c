# The exact text of remarks: grouped by function, in GCC's format, each chain after its remark.
# shellcheck shell=bash
cp "$here/support/shape.c" .
unheap_gcc -O2 -c shape.c -fdiagnostics-plain-output -fplugin-arg-unheap-remarks 2>all
diff "$here/support/shape.remarks" <(grep -v 'note: to change that' all)

unheap_gcc -O2 -c shape.c -fdiagnostics-plain-output -fplugin-arg-unheap-remarks=optimized 2>optimized
diff <(grep -v -e missed: -e note: all) optimized
unheap_gcc -O2 -c shape.c -fdiagnostics-plain-output -fplugin-arg-unheap-remarks=missed 2>missed
diff <(grep -v optimized: all) missed

unheap_gcc -O2 -c shape.c 2>silent
[ ! -s silent ]
unheap_gcc -O2 -c shape.c -Werror -fplugin-arg-unheap-remarks
