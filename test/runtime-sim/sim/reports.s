# --stats, --trace and --profile.
# RUN: %assemble %s && %link
# RUN: %sim --stats=%t.json --trace=%t.trace --profile --profile=%t.callgrind %t 2>&1 | FileCheck %s --check-prefix=PROFILE
# RUN: FileCheck %s --check-prefix=STATS < %t.json
# RUN: FileCheck %s --check-prefix=TRACE < %t.trace
# RUN: FileCheck %s --check-prefix=CALLGRIND < %t.callgrind
# RUN: %sim --stats=- --max-cycles=32 %t | diff - %t.json
# RUN: not %sim --max-cycles=31 %t
        .globl  _start
        .p2align 5
_start: call0   square
        { movi a2, 1; movi a3, 0 }
        simcall 0

        .balign 32; .type square, @function
square: movi    a2, 10
        ivp_movva16 v1, a2
        loop    a2, 1f
        ivp_addnx16 v0, v0, v1
1:      ret

# A call and a return of 3 cycles each, a loop entry of 3, and ten trips of 2 less the first stall.
# STATS:      "cycles": 32,
# STATS-NEXT: "bundles": 17,
# STATS-NEXT: "ops": 18,
# STATS-NEXT: "stalls": 15,
# STATS:      "operand": 9,
# STATS:      "taken": 4,
# STATS:      "loop": 2

# TRACE:      _start:
# TRACE-NEXT:   0 {{.*}} call0 {{.*}} # stalls 2
# TRACE-NEXT:     a0 = 0x
# TRACE-NEXT: square:
# TRACE-NEXT:   3 {{.*}} movi{{.*}} a2, 10
# TRACE-NEXT:     a2 = 0x0000000a (10)
# TRACE:          v0 ={{( 0064){32}$}}
# TRACE-NEXT:   27 {{.*}} ret
# TRACE:        31 {{.*}} simcall 0

# PROFILE:      32 cycles
# PROFILE:      27 84.4% 14 13 operand square
# PROFILE-NEXT:  5 15.6%  3  2 taken _start
# PROFILE:      19 59.4% 10  9 operand {{.*}}reports.s:19 (square)

# CALLGRIND:      events: Cycles Bundles
# CALLGRIND-NEXT: summary: 32 17
# CALLGRIND:      0x{{[0-9a-f]+}} 19 19 10
# CALLGRIND:      cfn=square
# CALLGRIND-NEXT: calls=1 0x{{.*}} 16
# CALLGRIND-NEXT: 0x{{.*}} 11 27 14
