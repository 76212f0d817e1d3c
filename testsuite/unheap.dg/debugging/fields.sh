# gdb shows the fields of blocks that became scalars, and never a stale value or the made-up address.
# shellcheck source=support/gdb.sh
. "$here/support/gdb.sh"
source=$here/support/fields.c

# at FUNCTION N EXPRESSION...: prints the expressions at the function's Nth call of `stop`.
at() {
    {
        printf '%s\n' "tbreak $1" run 'break stop' "ignore 2 $(($2 - 1))" continue up
        printf 'print %s\n' "${@:3}"
    } | debug ./program
    says "^#1 .* in $1 "
    not says '0x1000$|0x1000[,}]'
}

# shows N TEXT: the value that was printed in that place.
shows() { grep -qxF -- "\$$1 = $2" said; }

for flags in -O2 '-O2 -flto' '-O3 -gdwarf-4'; do
    read -ra options <<<"$flags"
    # The scheduler may delay the change of any variable past a call.
    unheap_gcc -g -fno-ipa-cp -fno-schedule-insns2 "${options[@]}" "$source" -o program

    at simple 2 point '*point' 'point->y' '*y'
    shows 1 '(struct point *) <synthetic pointer>'
    shows 2 '{x = 6, y = 11, weight = 1}'
    shows 3 11
    shows 4 11

    at replaced 2 '*next' 'current->value'
    shows 1 '{value = 9, steps = 2}'
    shows 2 3

    at nested 1 'outer->count' 'outer->inner->value'
    shows 1 2
    shows 2 40

    has_clone program cloned
    at cloned 1 '*cell'
    shows 1 '{value = 7, steps = 1}'

    # GCC tracks 32 bytes.
    at large 1 'large->near' 'large->far'
    shows 1 1
    shows 2 '<optimized out>'

    at maybe_null 1 cell
    says '^[$]1 = (<optimized out>|\(struct cell \*\) 0x0)$'

    at aliased 1 '*first'
    shows 1 '{value = 10, steps = 1}'
    at aliased 2 'chosen->value' 'first->value'
    shows 1 11
    shows 2 '<optimized out>'

    at unrolled 2 'cell->value' earlier
    shows 1 101
    shows 2 '<optimized out>'

    at escaping 1 'cell->value'
    shows 1 '<optimized out>'
done

# The variables that hold the fields have no name to show.
printf '%s\n' 'break stop' run up 'info locals' | debug ./program
says '^point = <synthetic pointer>$'
not says '^unheap'
