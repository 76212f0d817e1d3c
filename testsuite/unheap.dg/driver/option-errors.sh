# An unknown option or a bad value is an error that says what is valid.
rejects() { fails_with "$2" unheap_gcc -O2 "-fplugin-arg-unheap-$1" -c "$here/../flags/support/main.c"; }

rejects remark stack-budget
grep -qw remark messages
rejects remarks=all missed
rejects partial=often never
rejects partial safe
rejects count=3 count
rejects profile profile
for option in max-scalars max-slot stack-budget bisect; do
    for value in '' = =-1 =12x =1.5 =99999999999999999999999; do
        rejects "$option$value" "$option"
    done
done
[ ! -e main.o ]
