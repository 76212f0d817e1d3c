# configure names the package for each thing that is missing.

# A copy, since configure refuses a source tree that was itself used as a build folder.
mkdir -p source/runtime
cp -RL "$top_srcdir"/{configure,Makefile.in,.build-aux} source
cp "$top_srcdir/runtime/unheap.h" source/runtime
chmod -R u+w source
configure() { source/configure --quiet --disable-dependency-tracking "$@"; }
major=$(plain_gcc -dumpfullversion | cut -d. -f1)

cat >headerless-gcc <<END
#!/bin/sh
[ "\$1" = -print-file-name=plugin ] && exec echo plugin
exec $CC "\$@"
END
chmod +x headerless-gcc
fails_with "gcc-$major-plugin-dev" configure CC=./headerless-gcc
fails_with "g++-$major" configure CXX=no-such-compiler
fails_with libgmp-dev configure GMP_LIBS=-lno-such-library

configure CUNIT_LIBS=-lno-such-library ac_cv_prog_have_runtest=no 2>warnings
grep -q libcunit1-dev warnings
grep -q dejagnu warnings
fails_with 'libcunit1-dev dejagnu' make -o Makefile test-packages
