# The workload is part of the executable.
# shellcheck shell=bash
build() { compile -pthread "$HERE/$WORKLOAD.c" "$HERE/main.c" -o program; }
run() { program; }
