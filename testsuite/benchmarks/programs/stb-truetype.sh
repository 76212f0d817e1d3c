# Rasterizes glyphs. It is one translation unit.
# shellcheck shell=bash disable=SC2034
source_package=libstb
needs=fonts-dejavu-core
build() { compile -I"$SRC" "$HERE/stb-truetype.c" -lm -o program; }
run() { program </usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf; }
