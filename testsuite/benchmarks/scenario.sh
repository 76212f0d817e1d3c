# The recipe of every scenario. Plain GCC builds the driver, so that only the scenario differs between contenders.
# shellcheck shell=bash
build() {
    local flags sources=("$SCENARIO")
    read -ra flags <<<"$SCENARIO_FLAGS"
    [[ ! -f ${SCENARIO%.c}.aux.c ]] || sources+=("${SCENARIO%.c}.aux.c")
    compile "${flags[@]}" "${sources[@]}" "$SCENARIO_DRIVER" -o program
}
run() { program "$CALLS"; }
