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

## The campaigns take too long for `make check`. docs/campaigns.md describes them.
EXTRA_DIST += scripts/compile-cost scripts/gcc-torture scripts/real-projects scripts/scaling scripts/survey \
	testsuite/campaigns/campaign.py \
	testsuite/campaigns/compile_cost.py \
	testsuite/campaigns/gcc_torture.py \
	testsuite/campaigns/real_projects.py \
	testsuite/campaigns/scaling.py \
	testsuite/campaigns/survey.py
