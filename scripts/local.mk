## The developers' commands, and the one that the build uses.

EXTRA_DIST += scripts/benchmark scripts/build scripts/check-includes scripts/debian-source scripts/demo \
	scripts/example.c scripts/fill-in scripts/install-packages scripts/install-test-packages scripts/lint \
	scripts/check-totals scripts/test scripts/test-gccs scripts/test-install scripts/validate-sarif
