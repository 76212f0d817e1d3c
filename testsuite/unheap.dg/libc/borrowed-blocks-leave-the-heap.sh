# A block that is only lent to the C library leaves the heap, under whichever symbols the headers choose.
source=$here/support/borrowed.c
sites=$(grep -c '= \(NEW\|TEXT\)(' "$source")

cat >expected <<'END'
./program: error lent
./program:file:7: error_at_line lent
program: warn lent: No such file or directory
program: warnx lent
gettext lent
dngettext lent
END

for flags in -D_DEFAULT_SOURCE '-D_GNU_SOURCE -D_FORTIFY_SOURCE=2 -D_FILE_OFFSET_BITS=64 -flto'; do
    # shellcheck disable=SC2086 # Several flags.
    remarks_of -O2 $flags "$source" -o program -pthread -ldl
    not grep 'missed:' remarks
    [ "$(grep -c 'optimized:' remarks)" -eq "$sites" ]
    ./program 2>printed
    diff expected printed
done
