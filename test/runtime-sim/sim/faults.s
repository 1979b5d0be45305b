# A fault names the address, the bundle and the function, and sets the status.
# DEFINE: %{case} =
# DEFINE: %{flags} =
# DEFINE: %{run} = %assemble --defsym %{case}=1 %s && %link && \
# DEFINE:   sh -c '%sim %{flags} "$0" 2>&1; echo status $?' %t | FileCheck %s --check-prefix=%{case}
        .include "check.s"
        call8   outer
        finish

        .p2align 2
outer:  entry   a1, 32
        call8   inner
        retw

        .p2align 2
inner:  entry   a1, 32
        li      a2, 0x200000
        movi    a3, 0

# REDEFINE: %{case} = SCALAR
# RUN: %{run}
.ifdef SCALAR
        addi    a2, a2, 2
        movi    a0, 0
        { l32i a4, a2, 4; addi a5, a5, 1 }
# SCALAR:      q7-sim: error: misaligned access to 0x00200006, which must be a multiple of 4
# SCALAR-NEXT:   bundle 0x[[PC:[0-9a-f]+]]: { l32i a4, a2, 4; addi a5, a5, 1 }
# SCALAR-NEXT:   #0 0x[[PC]] in inner+0x{{.*}} at {{.*}}faults.s:[[@LINE-3]]
# SCALAR-NEXT:   #1 {{.*}} in outer+0x3 at {{.*}}faults.s:12
# SCALAR-NEXT:   #2 {{.*}} in _start+0x0 at {{.*}}faults.s:7
# SCALAR-NEXT: status 135
.endif

# REDEFINE: %{case} = VECTOR
# RUN: %{run}
.ifdef VECTOR
        addi    a2, a2, 32
        ivp_sv2nx8_i v0, a2, 0
# VECTOR: misaligned access to 0x00200020, which must be a multiple of 64
.endif

# REDEFINE: %{case} = NULL
# RUN: %{run}
.ifdef NULL
        s8i     a2, a3, 9
# NULL: error: access to unmapped address 0x00000009
# NULL: status 139
.endif

# REDEFINE: %{case} = TOP
# RUN: %{run}
.ifdef TOP
        movi    a2, -64
        ivp_lv2nx8_i v0, a2, 0
# TOP: access to unmapped address 0xffffffc0
.endif

# An aligning load may buffer a row of a guard page, but not deliver its bytes.
# REDEFINE: %{case} = GUARD
# RUN: %{run}
.ifdef GUARD
        mov     a3, a2
        movi    a2, 2006
        li      a4, 4096
        movi    a5, 0
        simcall 0
        li      a2, 0x200000 - 10
        ivp_la_pp u0, a2
        movi    a3, 10
        ivp_lav2nx8_xp v0, u0, a2, a3
        ivp_la_pp u0, a2
        ivp_la2nx8_ip v0, u0, a2
# GUARD:      access to protected address 0x00200000
# GUARD-NEXT: ivp_la2nx8_ip
.endif

# REDEFINE: %{case} = CALL
# RUN: %{run}
.ifdef CALL
        callx8  a3
# CALL:      jump to unmapped address 0x00000000
# CALL-NEXT: #0 0x00000000 in ??
# CALL-NEXT: #1 {{.*}} in inner
# CALL-NEXT: #2 {{.*}} in outer
.endif

# REDEFINE: %{case} = BYTES
# RUN: %{run}
.ifdef BYTES
        .byte   0x00, 0x70, 0x00
# BYTES:      illegal instruction at 0x{{.*}}: 00 70 00
# BYTES-NEXT: in inner
# BYTES:      status 132
.endif

# REDEFINE: %{case} = DIVIDE
# RUN: %{run}
.ifdef DIVIDE
        remu    a2, a2, a3
# DIVIDE: division by zero
# DIVIDE: status 136
.endif

# The backtrace goes on through windows that have been spilled.
# REDEFINE: %{case} = STACK
# RUN: %{run}
.ifdef STACK
        movsp   a1, a2
        call8   endless
        .p2align 2
endless:
        entry   a1, 32
        call8   endless
# STACK:      stack overflow
# STACK:      #31 {{.*}} in endless+0x3
# STACK-NEXT: ...
.endif

# REDEFINE: %{case} = UNKNOWN
# RUN: %{run}
# REDEFINE: %{case} = GUESS
# REDEFINE: %{flags} = --guess-unverified
# RUN: %{run}
.ifdef UNKNOWN
        ivp_counteqz4nx8 v0, a3, v1, v1
# UNKNOWN: the result of ivp_counteqz4nx8 is not established; --guess-unverified runs
# UNKNOWN: status 132
.endif
.ifdef GUESS
        ivp_counteqz4nx8 v0, a3, v1, v1
        expect_lane v0, 128
        rotw    1
# GUESS: the result of rotw is not established; there is no guess
.endif

# REDEFINE: %{case} = RANGE
# RUN: %{run}
.ifdef RANGE
        splat   v1, 0x00640064
        ivp_sllnx16 v0, v0, v1
        ivp_sllnx16 v0, v0, v1
# RANGE:      warning: this relies on what is not established: a shift
# RANGE-NEXT: ivp_sllnx16
# RANGE-NOT:  warning
# RANGE:      status 0
.endif

# REDEFINE: %{case} = LIMIT
# REDEFINE: %{flags} = --max-cycles=1000
# RUN: %{run}
.ifdef LIMIT
1:      j       1b
# LIMIT: the limit of 1000 cycles is used up
# LIMIT: in inner
# LIMIT: status 124
# RUN: not timeout -k 20 -s INT 0.5 q7-sim %t 2>&1 | FileCheck %s --check-prefix=INTERRUPT
# INTERRUPT: interrupted after
# INTERRUPT: in inner
.endif
        retw
