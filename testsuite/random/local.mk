## Random programs, built with and without the plugin.

SUITES += scripts/random-programs
EXTRA_DIST += scripts/random-programs \
	testsuite/random/arrays.py \
	testsuite/random/calls.py \
	testsuite/random/checker.c \
	testsuite/random/control.py \
	testsuite/random/frame.py \
	testsuite/random/generator.py \
	testsuite/random/heap.py \
	testsuite/random/linked.py \
	testsuite/random/ownership.py \
	testsuite/random/program.py \
	testsuite/random/random_programs.py \
	testsuite/random/records.py \
	testsuite/random/trial.py
