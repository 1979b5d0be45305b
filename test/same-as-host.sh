#!/bin/sh
# Checks that a program prints on the simulator what it prints on the host:
#   same-as-host.sh SOURCE SCRATCH [FLAGS...]
# It is compiled once with each of FLAGS, by default -O0, -O2 and -Os.
set -eu
source=$1 scratch=$2
shift 2
[ $# -gt 0 ] || set -- -O0 -O2 -Os
case $source in *.cpp) suffix=++ ;; *) suffix= ;; esac

rm -rf "$scratch"
mkdir -p "$scratch"
cd "$scratch"
"clang$suffix-22" -O1 -w -funsigned-char -ffp-contract=off "$source" -lm -latomic -o host
timeout 60 ./host >expected
test -s expected
for flags; do
  echo "with $flags:"
  # shellcheck disable=SC2086 # one argument may hold several flags
  "q7-clang$suffix" -w $flags "$source" -o program
  timeout 120 q7-sim program >actual 2>errors || { cat errors; exit 1; }
  if grep "not established" errors; then exit 1; fi
  diff expected actual
done
