// setjmp and longjmp. Neither needs to know where windows are spilled.

        .text

// Has no `entry`, and so sees its caller's window: the argument in a10, the return address in a8.
        .p2align 2
        .globl  setjmp
        .type   setjmp, @function
setjmp:
        .irp    n, 0, 1, 2, 3, 4, 5, 6, 7, 8
        s32i    a\n, a10, 4 * \n
        .endr
        movi    a10, 0
        jx      a8
        .size   setjmp, . - setjmp

// Returns from one frame after another, always to .Lin_caller, until it has left the function that
// called setjmp; only then is that one known, since alloca may have moved its stack pointer. Then it
// enters that function's window anew.
        .p2align 2
        .globl  longjmp
        .type   longjmp, @function
longjmp:
        entry   a1, 32
        movi    a4, 1
        moveqz  a3, a4, a3
.Lleave:
        const16 a0, .Lin_caller@h
        const16 a0, .Lin_caller@l
        retw
.Lin_caller:
        l32i    a8, a10, 4
        bltu    a8, a1, .Lenter
        mov     a2, a10
        mov     a3, a11
        j       .Lleave
.Lenter:
        entry   a1, 32
        movsp   a1, a0                  // what was a8
        mov     a9, a2
        mov     a10, a3
        .irp    n, 0, 2, 3, 4, 5, 6, 7, 8
        l32i    a\n, a9, 4 * \n
        .endr
        jx      a8
        .size   longjmp, . - longjmp
