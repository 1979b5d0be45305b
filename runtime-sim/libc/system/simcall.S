// See simcall.h. The simulator takes and returns values in the registers that a C function does.

        .text
        .p2align 2
        .globl  __q7_simcall
        .type   __q7_simcall, @function
__q7_simcall:
        entry   a1, 32
        simcall 0
        bnei    a2, -1, .Ldone
        const16 a4, errno@h
        const16 a4, errno@l
        s32i    a3, a4, 0
.Ldone:
        retw
        .size   __q7_simcall, . - __q7_simcall
