## The drivers and the CMake package are made twice: one copy uses the build tree, the other the installed files.

drivers = unheap-gcc unheap-g++
installed_drivers = installed/unheap-gcc installed/unheap-g++
noinst_SCRIPTS += $(drivers)
bin_SCRIPTS += $(installed_drivers) unheap-gcc-ar unheap-gcc-ranlib
plugin_DATA = unheap.specs binds-locally.awk
pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = installed/unheap.pc
cmakedir = $(libdir)/cmake/unheap
cmake_DATA = installed/unheap-config.cmake unheap-config-version.cmake
noinst_DATA = unheap-config.cmake
dist_man_MANS += plugin/driver/unheap-gcc.1
nodist_man_MANS = unheap-g++.1

## $(fill_in) NAME=VALUE... copies its input with each @NAME@ replaced.
fill_in = $(SHELL) $(srcdir)/scripts/fill-in GCC_PROGRAM="$(GCC_PROGRAM)" GXX_PROGRAM="$(GXX_PROGRAM)" \
	GCC_VERSION=$(GCC_VERSION) VERSION=$(VERSION)
driver_values = driver=$(@F) compiler="`test $(@F) = unheap-gcc && echo '$(GCC_PROGRAM)' || echo '$(GXX_PROGRAM)'`" \
	plugin_checksum="`cat $(plugin_PROGRAMS) </dev/null | cksum`"
build_folders = plugindir="$(abs_builddir)" libdir="$(abs_builddir)" includedir="$(abs_srcdir)/runtime"
installed_folders = prefix="$(prefix)" plugindir="$(plugindir)" libdir="$(libdir)" includedir="$(includedir)"

$(drivers): plugin/driver/unheap-gcc.in $(plugin_PROGRAMS) $(plugin_DATA) Makefile
	$(AM_V_GEN)$(fill_in) $(driver_values) $(build_folders) <$(srcdir)/plugin/driver/unheap-gcc.in >$@.new && \
		chmod +x $@.new && mv $@.new $@

$(installed_drivers): plugin/driver/unheap-gcc.in $(plugin_PROGRAMS) installed/folders Makefile
	$(AM_V_GEN)$(fill_in) $(driver_values) $(installed_folders) <$(srcdir)/plugin/driver/unheap-gcc.in >$@.new && mv $@.new $@

installed/unheap.pc: plugin/driver/unheap.pc.in installed/folders Makefile
	$(AM_V_GEN)$(fill_in) $(installed_folders) <$(srcdir)/plugin/driver/unheap.pc.in >$@.new && mv $@.new $@

unheap-config.cmake: plugin/driver/unheap-config.cmake.in Makefile
	$(AM_V_GEN)$(fill_in) $(build_folders) <$(srcdir)/plugin/driver/unheap-config.cmake.in >$@.new && mv $@.new $@

installed/unheap-config.cmake: plugin/driver/unheap-config.cmake.in installed/folders Makefile
	$(AM_V_GEN)$(fill_in) $(installed_folders) <$(srcdir)/plugin/driver/unheap-config.cmake.in >$@.new && mv $@.new $@

unheap-config-version.cmake: plugin/driver/unheap-config-version.cmake.in Makefile
	$(AM_V_GEN)$(fill_in) <$(srcdir)/plugin/driver/unheap-config-version.cmake.in >$@.new && mv $@.new $@

unheap-gcc-ar unheap-gcc-ranlib: plugin/driver/unheap-gcc-tool.in Makefile
	$(AM_V_GEN)$(fill_in) GCC_TOOL_PREFIX="$(GCC_TOOL_PREFIX)" GCC_TOOL_SUFFIX="$(GCC_TOOL_SUFFIX)" \
		tool=$(@:unheap-gcc-%=%) <$(srcdir)/plugin/driver/unheap-gcc-tool.in >$@.new && chmod +x $@.new && mv $@.new $@

## Changes only when the folders do, as in `make install prefix=P`.
installed/folders: FORCE
	@$(MKDIR_P) installed && echo $(installed_folders) | cmp -s - $@ || echo $(installed_folders) >$@

.PHONY: FORCE

unheap.specs: plugin/driver/unheap.specs.in
	$(AM_V_GEN)cat $(srcdir)/plugin/driver/unheap.specs.in >$@

binds-locally.awk: plugin/driver/binds-locally.awk
	$(AM_V_GEN)cat $(srcdir)/plugin/driver/binds-locally.awk >$@

unheap-g++.1:
	$(AM_V_GEN)echo '.so man1/unheap-gcc.1' >$@

CLEANFILES += $(drivers) $(installed_drivers) unheap-gcc-ar unheap-gcc-ranlib unheap-g++.1
CLEANFILES += $(plugin_DATA) $(pkgconfig_DATA) $(cmake_DATA) unheap-config.cmake installed/folders
EXTRA_DIST += plugin/driver/binds-locally.awk plugin/driver/unheap-config-version.cmake.in \
	plugin/driver/unheap-config.cmake.in plugin/driver/unheap-gcc.in plugin/driver/unheap-gcc-tool.in \
	plugin/driver/unheap.pc.in plugin/driver/unheap.specs.in
