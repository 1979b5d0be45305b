# The edges of scalar operations, and those that compiled C does not use.
# RUN: %assemble %s && %link
# RUN: %sim %t
        .include "check.s"

.macro  binary op, left, right, result
        li      a3, \left
        li      a4, \right
        \op     a2, a3, a4
        expect  a2, \result
.endm
.macro  unary op, source, result, rest:vararg
        li      a3, \source
        .ifb    \rest
        \op     a2, a3
        .else
        \op     a2, a3, \rest
        .endif
        expect  a2, \result
.endm

        binary  quos, 0x80000000, -1, 0x80000000
        binary  rems, 0x80000000, -1, 0
        binary  quos, -7, 2, -3
        binary  rems, -7, 2, -1
        binary  quou, -7, 2, 0x7ffffffc
        binary  remu, -7, 10, 9
        binary  mul16u, 0x1ffff, 0xffff, 0xfffe0001
        binary  mul16s, 0x18000, 2, -65536
        binary  muluh, -1, -1, 0xfffffffe
        binary  mulsh, -1, 1, -1
        binary  subx8, 3, 25, -1
        binary  salt, -1, 0, 1
        binary  saltu, -1, 0, 0
        binary  minu, -1, 5, 5
        binary  min, -1, 5, -1
        unary   abs, 0x80000000, 0x80000000
        unary   nsa, 0, 31
        unary   nsa, -1, 31
        unary   nsa, 0x40000000, 0
        unary   nsau, 0, 32
        unary   sext, 0x1280, -128, 7
        unary   clamps, 128, 127, 7
        unary   clamps, -129, -128, 7
        unary   extui, 0xf0000000, 0xf, 28, 4

        movi    a5, 32
        ssl     a5
        unary   sll, 0x12345678, 0x12345678
        unary   srl, 0x87654321, 0
        unary   sra, 0x87654321, -1
        movi    a5, 1
        ssa8l   a5
        binary  src, 0x11223344, 0x55667788, 0x44556677
        ssa8b   a5
        binary  src, 0x11223344, 0x55667788, 0x22334455
        li      a2, 0xffffffff
        movi    a3, 0x15
        depbits a3, a2, 8, 4
        expect  a2, 0xfffff5ff

        li      a2, 0x01f0
        wsr.br  a2
        all4    b0, b4
        any4    b1, b12
        all8    b2, b8
        any8    b3, b8
        andbc   b15, b0, b1
        rsr.br  a2
        expect  a2, 0x81f9

# A store is exclusive only after its load.
        la      a7, word
        l32ex   a2, a7
        movi    a2, 5
        s32ex   a2, a7
        getex   a2
        expect  a2, 1
        movi    a2, 6
        s32ex   a2, a7
        getex   a2
        expect  a2, 0
        l32i    a2, a7, 0
        expect  a2, 5

# New code runs after isync.
        call0   patched
        expect  a2, 1
        la      a3, patched
        la      a4, replacement
        l32i    a4, a4, 0
        s32i    a4, a3, 0
        isync
        call0   patched
        expect  a2, 2
        finish

        .p2align 2
patched:
        movi.n  a2, 1
        ret.n
        .p2align 2
replacement:
        movi.n  a2, 2
        ret.n

        .data
        .p2align 2
word:   .word   0
