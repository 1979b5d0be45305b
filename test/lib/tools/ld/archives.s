# RUN: split-file %s %t && cd %t && mkdir -p "my libs" && rm -f "my libs"/*.a
# RUN: q7-as main.s -o main.o && q7-as one.s -o one.o && q7-as two.s -o two.o
# RUN: q7-as three.s -o a-member-with-a-long-name.o && q7-as unused.s -o unused.o
# RUN: llvm-ar rcs "my libs/libodd.a" a-member-with-a-long-name.o one.o unused.o
# RUN: llvm-ar rcs "my libs/libeven.a" two.o

# Archives are searched as one group, and a weak reference takes no member.
# RUN: q7-ld -leven -L "my libs" -l :libodd.a main.o -o out -Map map
# RUN: FileCheck %s --implicit-check-not=unused < map
# RUN: q7-ld -M -g main.o -L "my libs" -leven -lodd -o out | diff - map
# CHECK:      .text
# CHECK-NEXT: main.o:(.text)
# CHECK-NEXT: 00100000 0 _start
# CHECK-NEXT: my libs/libodd.a(one.o):(.text)
# CHECK-NEXT: one
# CHECK-NEXT: my libs/libeven.a(two.o):(.text)
# CHECK-NEXT: two
# CHECK-NEXT: my libs/libodd.a(a-member-with-a-long-name.o):(.text)
# CHECK-NEXT: three

# RUN: q7-ld main.o "my libs/libodd.a" two.o -u unused -o out && llvm-nm out | grep -q 'T unused'
# RUN: q7-ld main.o --whole-archive "my libs/libodd.a" two.o -o out && llvm-nm out | grep -q 'T unused'

# RUN: not q7-ld main.o "my libs/libodd.a" -o out 2>&1 | FileCheck %s --check-prefix=MEMBER
# MEMBER: error: my libs/libodd.a(one.o): at .text+0x0: undefined reference to 'two'
# RUN: not q7-ld main.o -lodd -o out 2>&1 | FileCheck %s --check-prefix=ABSENT
# ABSENT: error: cannot find -lodd: no -L directory has libodd.a

#--- main.s
.globl _start
.weak unused
_start: j one
        movi a2, unused
#--- one.s
.globl one
one: j two
#--- two.s
.globl two
two: j three
#--- three.s
.globl three
three: ret
#--- unused.s
.globl unused
unused: ret
