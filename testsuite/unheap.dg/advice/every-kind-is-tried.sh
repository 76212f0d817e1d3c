# Each piece of advice in causes.def has a case in this folder.
# shellcheck shell=bash source=/dev/null
. "$here/support/advice.sh"

advice_patterns | cut -d ' ' -f 1 | sort >given
sed -nE 's/^(advised|refused|reported) ([A-Z_]+).*/\2/p' "$here"/*.sh | sort -u >tried
[ -s given ]
diff given tried
