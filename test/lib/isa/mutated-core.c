// Every tool follows a core with other bits and fewer slots, and refuses code for another core.

// RUN: rm -rf %t && mkdir %t && cd %t && %write_core > records
// RUN: %edit_core --seed=1 --percent=25 < records > core
// RUN: %edit_core --seed=2 < records > other
// RUN: %write_core records | cmp - records

// The records, read from a file, give the code that they give without one.
// RUN: %clang -O2 -S %s -o default.s && %clang --core=records -O2 -S %s -o - | cmp - default.s

// RUN: %clang --core=core -O2 -c %s -o code.o
// RUN: q7-objdump --core=core -f -d code.o | FileCheck %s --implicit-check-not=unknown
// CHECK: flags 0x00000300
// CHECK: { {{.*}}ivp_
// RUN: %edit_core --remove="ivp_.* [FN][0-9]+_S[1-4]" < records > narrow
// RUN: not q7-as --core=narrow default.s -o bad.o 2>&1 | grep "this core has no instruction"
// RUN: %clang --core=core -O2 -emit-llvm -S %s -o code.ll && %llc --core=core code.ll -o code.s
// RUN: %clang --core=core -c code.s -o assembled.o

// Two links at once fill an empty cache; a later one only reads it.
// RUN: export XDG_CACHE_HOME=%t/cache
// RUN: sh -c '%clang --core=core code.o -o first & %clang --core=core assembled.o -o second && wait $!'
// RUN: touch marker && %clang --core=core -O2 -flto %s -o third
// RUN: find cache -newer marker | count 0
// RUN: %sim --core=core first | grep -x "sum 332833500"
// RUN: %sim --core=core second | grep -x "sum 332833500"
// RUN: %sim --core=core third | grep -x "sum 332833500"
// RUN: q7-objdump -f first | grep "flags 0x00000300"
// RUN: touch file && not env XDG_CACHE_HOME=%t/file/x %clang --core=core code.o 2>&1 | grep "cannot create the library cache"

// RUN: not %sim first 2>&1 | grep "first was built for the instruction set of a core file"
// RUN: not %sim --core=other first 2>&1 | grep "first was built for another core"
// RUN: not q7-ld --core=other code.o 2>&1 | grep "code.o was built for another core"
// RUN: not %clang code.o 2>&1 | grep "code.o was built for the instruction set of a core file"
// RUN: q7-ld --core=core -r code.o -o partial.o && not q7-ld --core=other partial.o 2>&1 | grep "another core"
// RUN: q7-as default.s -o default.o && not q7-ld --core=core default.o 2>&1 | grep "the default one"
// RUN: echo "data_ram0_size = 128K" > memory && q7-as --core=memory default.s -o memory.o
// RUN: not %clang memory.o 2>&1 | grep "its data_ram0_size is 131072, not 65536"

// Slots alone give the same assembly, and no object.
// RUN: %edit_core --slots-only < core > slots
// RUN: %clang --core=slots -O2 -S %s -o slots.s && %clang --core=core -O2 -S %s -o - | cmp - slots.s
// RUN: not %clang --core=slots -c %s 2>&1 | grep "slots has no encodings"
// RUN: not %sim --core=slots first 2>&1 | grep "slots has slots but no encodings"

#include <stdio.h>
#include <stdlib.h>

__attribute__((noinline)) int sum_squares(const short *values, int count) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += values[i] * values[i];
  return sum;
}

int main(int count, char **arguments) {
  (void)arguments;
  static short values[1000];
  for (int i = 0; i < 1000; i++)
    values[i] = i;
  char text[16] = {0}, *first = text + 15;
  for (int sum = sum_squares(values, 1000 * count); sum; sum /= 10)
    *--first = '0' + sum % 10;
  fputs("sum ", stdout);
  puts(first);
}
