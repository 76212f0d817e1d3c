# What the tests with gdb share.
requires gdb

# debug PROGRAM <COMMANDS: leaves what gdb printed in the file `said`, and in the log.
debug() {
    local line commands=()
    # One by one, so that an error does not end them.
    while read -r line; do commands+=(-ex "$line"); done
    gdb -nx -batch -iex 'set debuginfod enabled off' -iex 'set width 0' "${commands[@]}" --args "$@" >said 2>&1 || true
    cat said
    not grep -q 'ptrace: Operation not permitted' said || unsupported 'gdb may not trace programs here'
}

says() { grep -qE -- "$1" said; }

# line_of TEXT FILE
line_of() { grep -nF -- "$1" "$2" | cut -d: -f1; }

has_clone() { nm "$1" | grep " $2\.unheap\.[0-9]*$"; }
