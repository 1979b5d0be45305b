#!/bin/sh
# Builds a program from the sources with and without -g, in the working directory.
set -eu
for level in -O0 -O2 -Os; do
  echo "$level"
  for debug in -g0 -g; do
    q7-clang $level $debug -w "$@" -Wl,--gc-sections -o program
    llvm-readelf --hex-dump=.text program >"text$debug"
  done
  llvm-dwarfdump --verify --quiet program
  cmp text-g0 text-g
done
