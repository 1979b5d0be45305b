#!/bin/sh
# check-loops.sh DIRECTORY FIRST COUNT [FLAG...]: the random loops from FIRST on must give the host
# compiler's results, with no warning of a gather or scatter outside local data RAM.
# Prints the vectorizer's remarks.
set -eu
inputs=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
cd "$1"
first=$2
end=$(($2 + $3))
shift 3
batch=250

cc -D_GNU_SOURCE -o generate "$inputs/random-loops.c" "$inputs/random-expression.c"
cc -O1 -c -o host-harness.o "$inputs/run-loops.c"
q7-clang -O1 -I"$inputs/../../.." -c -o harness.o "$inputs/run-loops.c"
while [ "$first" -lt "$end" ]; do
  ./generate "$first" $((end - first < batch ? end - first : batch)) >loops.c
  cc -w -ffp-contract=off -I"$inputs" -o host loops.c host-harness.o
  ./host >expected
  q7-clang -O2 -w -Rpass=loop-vectorize -Rpass-missed=loop-vectorize \
    -fno-caret-diagnostics -I"$inputs" "$@" -o loops.elf loops.c harness.o 2>&1
  timeout 600 q7-sim loops.elf >actual 2>warnings || { cat warnings >&2; exit 1; }
  if grep -E 'local data RAM|not established' warnings >&2; then exit 1; fi
  diff expected actual >&2
  first=$((first + batch))
done
