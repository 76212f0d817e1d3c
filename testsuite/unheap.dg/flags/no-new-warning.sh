# The plugin adds no warning to a build.
# shellcheck source=support/corpus.sh
. "$here/support/corpus.sh"
options=(-O2 -Wall -Wextra -Walloca -Wvla -Wnull-dereference -fdiagnostics-plain-output -S "${scenarios[@]}" "${hazards[@]}")
compile_into plain plain_gcc "${options[@]}"
compile_into unheap unheap_gcc "${options[@]}"
grep warning: plain/messages | sort -u >before
grep warning: unheap/messages | sort -u >after
comm -13 before after | tee new
[ ! -s new ]
