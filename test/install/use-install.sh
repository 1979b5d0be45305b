#!/bin/sh
# Uses the install at PREFIX as a newcomer would, with no other copy of the tools in reach:
#   use-install.sh PREFIX NEW-DIRECTORY
set -eux
prefix=$1
PATH=/usr/bin:/bin
cp -r "$prefix/share/doc/q7/examples/image-pipeline" "$2"
cd "$2"

cmake -B build -G Ninja --toolchain "$prefix/lib/q7/q7.cmake" -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
cmake --build build
ctest --test-dir build --output-on-failure --no-tests=error
clangd-22 --check=threshold.c --check-locations=false --log=error

PATH=$prefix/bin:$PATH
make CC=q7-clang
q7-sim edges square.ppm by-make.pgm
cmp by-make.pgm build/square-edges.pgm
make CC=q7-clang --dry-run --what-if=image.h | grep image.c

for tool in "$prefix"/bin/*; do
  "$tool" --version
  "$tool" --help >/dev/null
done
