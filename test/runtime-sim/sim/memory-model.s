# The memory model's stalls and a transfer's duration, each worked out from docs/memory.md.
# RUN: q7-as %s -o %t.o && q7-ld %t.o -o %t
# RUN: %sim --stats=- %t | FileCheck %s --check-prefix=DEFAULT
# RUN: %sim --mem-model --stats=- --timeline=%t.json %t | FileCheck %s --check-prefix=MODEL
# RUN: python3 -m json.tool %t.json | FileCheck %s --check-prefix=TIMELINE
# RUN: %sim --mem_model --mem-latency=100 --stats=- %t | FileCheck %s --check-prefix=SLOW
# RUN: not %sim --mem-latency=100001 %t 2>&1 | FileCheck %s --check-prefix=RANGE
# RUN: not %sim --timeline=%t %t
# RUN: not %sim %t bad-register 2>&1 | FileCheck %s --check-prefix=REGISTER

# DEFAULT-NOT: system_ram
# DEFAULT: "busy_cycles": 672,

# A word load is 32 + 1, a vector load 32 + 4, a word store 1 and a vector store 4.
# Three lines of code are in system RAM, at 32 + 4 each; the second pass hits.
# MODEL:      "system_ram": 74,
# MODEL-NEXT: "icache": 108
# MODEL:      "transfers": 1,
# MODEL-NEXT: "bytes": 10000,
# Ten rows of 1000 bytes that start 12 bytes into a beat take 64 beats each.
# MODEL-NEXT: "busy_cycles": 672,
# MODEL-NEXT: "wait_cycles": 6{{[67][0-9]$}}

# SLOW:      "system_ram": 210,
# SLOW-NEXT: "icache": 312
# SLOW:      "busy_cycles": 740,

# TIMELINE:      "name": "three_lines",
# TIMELINE:      "name": "three_lines",
# TIMELINE:      "name": "DMA in",
# TIMELINE:      "dur": 672,
# TIMELINE:      "bytes": 10000,

# RANGE: --mem-latency must be at most 100000, not 100001
# REGISTER: the result of rer at 0x00110010 is not established

        .macro  load_address register, value
        const16 \register, \value@h
        const16 \register, \value@l
        .endm

        .section .iram0.text, "ax"
        .globl  _start
_start:
        load_address a2, system_data
        load_address a3, local_data
        .irp    base, a2, a3
        l32i    a4, \base, 0
        ivp_lv2nx8_i v0, \base, 0
        s32i    a4, \base, 0
        ivp_sv2nx8_i v0, \base, 0
        .endr
        load_address a4, three_lines
        callx0  a4
        callx0  a4

        const16 a5, 0x11
        const16 a5, 0
        load_address a4, descriptor
        addi    a6, a5, 0x08
        wer     a4, a6
        movi    a4, 1
        addi    a6, a5, 0x14
        wer     a4, a6
        addi    a7, a5, 0x10
        wer     a4, a7
        addi    a6, a5, 0x0c
1:      rer     a4, a6
        bnez    a4, 1b

        movi    a2, 1000
        simcall 0
        beqi    a2, 1, 2f
        rer     a4, a7
2:      movi    a2, 1
        movi    a3, 0
        simcall 0

        .text
        .p2align 6
        .type   three_lines, @function
three_lines:
        .rept   45
        movi    a8, 1000
        .endr
        ret

        .section .dram0.data, "aw"
        .p2align 6
descriptor:
        .word   7, system_data + 12, local_data, 1000, 1024, 1024, 10, 0
        .p2align 6
local_data:
        .zero   10240

        .data
        .p2align 6
system_data:
        .zero   10304
