# Macros for programs that check themselves. They overwrite a14 and a15.

.macro  li reg, value
        const16 \reg, ((\value) >> 16) & 0xffff
        const16 \reg, (\value) & 0xffff
.endm

.macro  la reg, symbol
        const16 \reg, \symbol@h
        const16 \reg, \symbol@l
.endm

# A failure stops at a breakpoint, whose backtrace names the line.
.macro  expect reg, value
        li      a15, \value
        beq     \reg, a15, .Lpassed\@
        break   0, 0
.Lpassed\@:
.endm

.macro  expect_lane vector, value
        ivp_movav32 a14, \vector
        expect  a14, \value
.endm

.macro  splat vector, value
        li      a14, \value
        ivp_movva32 \vector, a14
.endm

.macro  finish
        movi    a2, 1
        movi    a3, 0
        simcall 0
.endm

        .text
        .globl  _start
_start:
