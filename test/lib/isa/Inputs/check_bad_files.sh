#!/bin/bash
# check_bad_files.sh TEST: damages ./good with each "SED_SCRIPT => MESSAGE" of TEST, and by truncation.
set -euo pipefail

expect_error() {
  not q7-as --core=bad /dev/null -o out.o 2>&1 | grep -F "q7-as: error: bad:$1"
}

grep ' => ' "$1" | while IFS= read -r line; do
  sed "${line% => *}" good > bad
  expect_error "${line#* => }"
done
for size in $(seq 95 23 $(($(wc -c < good) - 2))); do
  head -c "$size" good > bad
  expect_error ""
done
test ! -e out.o
