# The same remarks reach -fopt-info and -fsave-optimization-record.
# shellcheck shell=bash
cp "$here/support/shape.c" .
unheap_gcc -O2 -c shape.c -fopt-info-all=info
grep -E 'optimized:|missed:' "$here/support/shape.remarks" | while read -r remark; do
    [ "$(grep -cxF "$remark" info)" -eq 1 ]
done

unheap_gcc -O2 -c shape.c -fsave-optimization-record
zcat ./*.opt-record.json.gz >record
grep -q 'replaced by' record
grep -q 'stays on the heap' record
