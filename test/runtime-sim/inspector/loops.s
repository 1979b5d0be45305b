# II, ResMII, RecMII and stalls, for assembly, its object and the linked program.
# RUN: q7-bundles %s | FileCheck %s --check-prefixes=CHECK,SOURCE
# RUN: q7-as -g %s -o %t.o && q7-bundles %t.o | FileCheck %s --check-prefixes=CHECK,SOURCE
# RUN: q7-ld %t.o -o %t && q7-bundles %t | FileCheck %s
# RUN: python3 %S/Inputs/same_cycles.py %t | FileCheck %s --check-prefix=SAME
# SAME: loops agree in: full chain reload counted

# RUN: %sim --profile=%t.profile %t
# RUN: q7-bundles %t --profile %t.profile --top 1 | FileCheck %s --check-prefix=TOP --implicit-check-not='loop at'
# TOP: Hardware loop at {{.*}} in reload
# TOP: measured 9.00 per trip, over 100 trips
# RUN: q7-bundles %t --function chain --json | python3 -m json.tool | FileCheck %s --check-prefix=JSON
        .text
        .globl  _start
_start: movi    a10, 100
# SOURCE: | const16 a11, buffer@h
        const16 a11, buffer@h
        const16 a11, buffer@l
# CHECK: 2 taken | call8 full
        call8   full
        call8   chain
        call8   reload
        call8   counted
        { movi a2, 1; movi a3, 0 }
        simcall 0

# CHECK-LABEL: Function full
# CHECK:      Hardware loop at {{.*}} in full, {{.*}}loops.s:[[@LINE+15]]
# CHECK-NEXT:   II 2 cycles per trip; 1 for each of its 2 iterations
# CHECK-NEXT:   ResMII 2: 2 {{.*}}slot 2
# CHECK-NEXT:   RecMII 1: loop-carried dependence on wv{{[01]}} through ivp_mulanx16
# CHECK-NEXT:   diagnosis at the ResMII
# CHECK-NEXT:   size 2 bundles, 24 bytes, 3 operations
# CHECK-NEXT:   slots 0: 0%, 1: 0%, 2: 100%, 3: 50%, 4: 0%
# CHECK-NEXT:   registers ar 1/16, vec 2/32, wvec 2/4, live at the peak
# CHECK:        address format bytes lines stalls | slot 0 | slot 1 | slot 2 | slot 3
# CHECK:        N1 8 [[@LINE+8]] | - | - | ivp_mulanx16 wv0, v0, v1{{$}}
# CHECK:        F0 16 [[@LINE+8]] | - | - | ivp_mulanx16 wv1, v0, v1 | ivp_addnx16 v2, v0, v1
        .globl  full, chain, reload, counted
        .p2align 2
full:
        entry   a1, 32
        loop    a2, 1f
"$q7.loop.2.0":
        ivp_mulanx16 wv0, v0, v1
        { F0; nop; nop; ivp_mulanx16 wv1, v0, v1; ivp_addnx16 v2, v0, v1 }
1:      retw

# CHECK-LABEL: Function chain
# CHECK:      II 8 cycles per trip
# CHECK-NEXT: ResMII
# CHECK-NEXT: RecMII 8: loop-carried dependence on v0 through 3 operations, ending in ivp_addnx16
# CHECK:      1 v0 | - | - | ivp_mulnx16
# CHECK:      2 wv0 | - | ivp_packlnx48
# CHECK:      2 v1 | {{.*}}ivp_addnx16
# JSON:      "name": "chain",
# JSON:      "cycles_per_trip": 8,
# JSON:      "operand": 5
# JSON:      "bound": 8,
# JSON:      "stall_causes": "1 v0",
# JSON:      "register": "v0",
# JSON:      "latency": 2,
# JSON-NEXT: "carried": true
        .p2align 2
chain:  entry   a1, 32
        loop    a2, 1f
        ivp_mulnx16 wv0, v0, v0
        ivp_packlnx48 v1, wv0
        ivp_addnx16 v0, v1, v1
1:      retw

# CHECK-LABEL: Function reload
# CHECK:      II 9 cycles per trip
# CHECK:      diagnosis {{.*}} 6 reloading what was just stored
# CHECK:      6 memory | l32i
        .p2align 2
reload: entry   a1, 32
        loop    a2, 1f
        ivp_sv2nx8_i v0, a3, 0
        l32i    a4, a3, 60
        l32i    a5, a3, 64
1:      retw

# Data in the code is not taken for bundles.
# CHECK-LABEL: Function counted
# CHECK:      Loop at
# CHECK-NEXT: II 5 cycles per trip
# CHECK:      1 a4, 2 taken | bnez
# CHECK:      | retw
# CHECK-NOT:  |
        .p2align 5
counted:
        entry   a1, 32
        mov     a4, a2
1:      addi    a4, a4, -1
        bnez    a4, 1b
        retw
        .word   0x12345678

# CHECK-LABEL: Innermost loops
        .bss
        .p2align 6
buffer: .space  128
