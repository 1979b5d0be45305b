#!/bin/bash
# Usage: test/fuzz/run.sh BUILD decoder|assembler|linker|loader [SECONDS]
# Builds one fuzzer and runs it, seeded from the tests of the assembler and the linker.
set -eu
tests=$(realpath "$(dirname "$0")/..")
build=$(realpath "$1")
target=$2
PATH=$build/bin:/usr/lib/llvm-22/bin:$PATH

cmake -DQ7_FUZZ=ON "$build" >/dev/null
ninja -C "$build" "fuzz-$target" q7-as q7-ld
mkdir -p "$build/test/fuzz/$target"/{corpus,sources}
cd "$build/test/fuzz/$target"

for test in "$tests"/llvm-target/MC/*.s "$tests"/lib/tools/{ld,objdump}/*.s; do
  name=sources/$(basename "$test" .s)
  grep -v '^ *# ' "$test" >"$name.s"
  if grep -q '^#--- ' "$test"; then split-file "$name.s" "$name" && rm "$name.s"; fi
done
number=0
while read -r source; do
  seed=corpus/$((number += 1))
  [ "$target" != assembler ] || { split -l 25 "$source" "$seed" && continue; }
  q7-as -g "$source" -o seed.o 2>/dev/null || continue
  [ "$(stat -c %s seed.o)" -lt 16384 ] || continue
  case $target in
  decoder) llvm-objcopy -O binary -j .text seed.o - | split -b 16 - "$seed" ;;
  linker) llvm-ar rcs "$seed.a" seed.o ;;&
  linker | loader)
    cp seed.o "$seed.o"
    q7-ld seed.o -o "$seed.elf" 2>/dev/null || true
    ;;
  esac
done < <(find sources -name '*.s')

# libLLVM is not instrumented, so its allocator and ours must not poison each other's memory.
export ASAN_OPTIONS=allow_user_poisoning=0:allocator_may_return_null=1:max_allocation_size_mb=64
# LLVM's parser does not free the macros that it is inside of when it stops early.
[ "$target" != assembler ] || ASAN_OPTIONS+=:detect_leaks=0
"../fuzz-$target" corpus -max_total_time="${3:-600}" -timeout=20 -malloc_limit_mb=65536 \
  -close_fd_mask=3 -print_final_stats=1
