# The lint accepts the plugin's includes, and names one that goes the wrong way.
check() { "$top_srcdir/scripts/check-includes" "$@" >&2; }

check "$top_srcdir/plugin"
cp -r "$top_srcdir/plugin" "$top_srcdir/runtime" .
chmod -R u+w .
refuses() {
    echo "#include \"$1\"" >plugin/core/escape/new.c
    fails_with "plugin/core/escape/new.c:1: $1 $2" check plugin
}
refuses ../plan/plan.h 'belongs to a later stage'
refuses ../facts/ir.h 'is private to its folder'
refuses tree.h "is not the project's"
