## make check.
