# A symbol that is named only inside bundles still reaches the symbol table.
# RUN: q7-as %s -o %t && llvm-readelf --relocations %t | FileCheck %s

# CHECK: R_XTENSA_SLOT0_ALT {{.*}} elsewhere + 0
{ const16 a9, elsewhere@h; addi a12, a8, -32 }
