## Random programs, built with and without the plugin.

SUITES += scripts/random-programs
EXTRA_DIST += scripts/random-programs \
	testsuite/random/arrays.py \
	testsuite/random/bits.py \
	testsuite/random/calls.py \
	testsuite/random/checker.c \
	testsuite/random/churn.py \
	testsuite/random/control.py \
	testsuite/random/crowds.py \
	testsuite/random/dispatch.py \
	testsuite/random/failures.py \
	testsuite/random/flags.py \
	testsuite/random/frame.py \
	testsuite/random/generator.py \
	testsuite/random/heap.py \
	testsuite/random/hot.py \
	testsuite/random/jumps.py \
	testsuite/random/layouts.py \
	testsuite/random/linked.py \
	testsuite/random/measures.py \
	testsuite/random/meter.c \
	testsuite/random/ownership.py \
	testsuite/random/program.py \
	testsuite/random/random_programs.py \
	testsuite/random/records.py \
	testsuite/random/services.c \
	testsuite/random/services.txt \
	testsuite/random/signals.py \
	testsuite/random/tails.py \
	testsuite/random/threads.py \
	testsuite/random/trial.py \
	testsuite/random/variants.py

## The campaigns take too long for `make check`. docs/campaigns.md describes them.
EXTRA_DIST += scripts/debian-packages testsuite/campaigns/debian-packages.txt testsuite/campaigns/debian_packages.py \
	testsuite/campaigns/package_build.py testsuite/campaigns/package_outcome.py
EXTRA_DIST += scripts/compile-cost scripts/gcc-torture scripts/real-projects scripts/scaling scripts/survey \
	scripts/libc-coverage scripts/link-cost \
	testsuite/campaigns/campaign.py \
	testsuite/campaigns/compile_cost.py \
	testsuite/campaigns/gcc_torture.py \
	testsuite/campaigns/libc_checks.py \
	testsuite/campaigns/libc_coverage.py \
	testsuite/campaigns/libc_declarations.cc \
	testsuite/campaigns/libc_headers.py \
	testsuite/campaigns/libc_probes.py \
	testsuite/campaigns/libc_rows.py \
	testsuite/campaigns/link_cost.py \
	testsuite/campaigns/real_projects.py \
	testsuite/campaigns/scaling.py \
	testsuite/campaigns/survey.py
