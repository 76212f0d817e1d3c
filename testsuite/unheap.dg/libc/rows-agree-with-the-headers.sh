# Each row of libc.txt agrees with glibc's headers, GCC's builtins and the plugin; and each check finds a wrong row.
requires "${PYTHON:-python3}"
cp "$top_srcdir/plugin/libraries/libc.txt" "$here/support/wrong-rows.txt" .
not "${PYTHON:-python3}" -B "$top_srcdir/testsuite/campaigns/libc_checks.py" libc.txt wrong-rows.txt >verdicts
cat verdicts

not grep '^libc.txt:[0-9]' verdicts
# Only what an older glibc lacks may go unchecked.
read -r checked all < <(sed -n 's/^libc.txt: checked \([0-9]*\) of \([0-9]*\) rows.*/\1 \2/p' verdicts)
((checked * 10 >= all * 9))

grep -n '^\w*(.* # ' wrong-rows.txt | sed 's/^\([0-9]*\):\(\w*\)(.* # /wrong-rows.txt:\1: \2 /' >expected
[ -s expected ]
not grep -vxFf <(sed 's/ in .*, which/ in a file, which/' verdicts) expected
