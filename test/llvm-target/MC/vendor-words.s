# 24- and 16-bit instructions, with the bytes that the vendor's tools gave them.
# Source: the neuronx-gpsimd wiki in the GitHub repository GrigoryEvko/crucible-notes.

# RUN: q7-as %s -o %t.o
# RUN: q7-objdump -d %t.o | FileCheck %s --match-full-lines

# CHECK: Disassembly of section .text:
        clrex
# CHECK: 0: 20 31 00 clrex
        getex a2
# CHECK: 3: 20 a0 40 getex a2
        l32ai a2,a3,0
# CHECK: 6: 22 b3 00 l32ai a2, a3, 0
        l32ex a2,a3
# CHECK: 9: 20 43 f1 l32ex a2, a3
        s32ex a2,a3
# CHECK: c: 20 53 f1 s32ex a2, a3
        s32ri a2,a3,0
# CHECK: f: 22 f3 00 s32ri a2, a3, 0
        ivp_scatterw
# CHECK: 12: 00 00 06 ivp_scatterw
        wur.fcr a7
# CHECK: 15: 70 e8 f3 wur.fcr a7
        wur.fsr a7
# CHECK: 18: 70 e9 f3 wur.fsr a7
        abs a4,a6
# CHECK: 1b: 60 41 60 abs a4, a6
        add a4,a5,a6
# CHECK: 1e: 60 45 80 add a4, a5, a6
        addi a4,a5,-1
# CHECK: 21: 42 c5 ff addi a4, a5, -1
        addi a4,a5,13
# CHECK: 24: 42 c5 0d addi a4, a5, 13
        addmi a4,a5,-32768
# CHECK: 27: 42 d5 80 addmi a4, a5, -32768
        addmi a4,a5,256
# CHECK: 2a: 42 d5 01 addmi a4, a5, 256
        addmi a4,a5,32512
# CHECK: 2d: 42 d5 7f addmi a4, a5, 32512
        addx2 a4,a5,a6
# CHECK: 30: 60 45 90 addx2 a4, a5, a6
        addx4 a4,a5,a6
# CHECK: 33: 60 45 a0 addx4 a4, a5, a6
        addx8 a4,a5,a6
# CHECK: 36: 60 45 b0 addx8 a4, a5, a6
        const16 a4,0x1234
# CHECK: 39: 44 34 12 const16 a4, 0x1234
        const16 a4,0x5678
# CHECK: 3c: 44 78 56 const16 a4, 0x5678
        extui a4,a6,5,8
# CHECK: 3f: 60 45 74 extui a4, a6, 5, 8
        moveqz a4,a5,a6
# CHECK: 42: 60 45 83 moveqz a4, a5, a6
        movf a4,a5,b2
# CHECK: 45: 20 45 c3 movf a4, a5, b2
        movgez a4,a5,a6
# CHECK: 48: 60 45 b3 movgez a4, a5, a6
        movi a4,-2048
# CHECK: 4b: 42 a8 00 movi a4, -2048
        movi a4,100
# CHECK: 4e: 42 a0 64 movi a4, 100
        movi a4,2047
# CHECK: 51: 42 a7 ff movi a4, 2047
        movltz a4,a5,a6
# CHECK: 54: 60 45 a3 movltz a4, a5, a6
        movnez a4,a5,a6
# CHECK: 57: 60 45 93 movnez a4, a5, a6
        movt a4,a5,b2
# CHECK: 5a: 20 45 d3 movt a4, a5, b2
        neg a4,a6
# CHECK: 5d: 60 40 60 neg a4, a6
        rur.threadptr a4
# CHECK: 60: 70 4e e3 rur.threadptr a4
        rur.threadptr a7
# CHECK: 63: 70 7e e3 rur.threadptr a7
        salt a4,a5,a6
# CHECK: 66: 60 45 72 salt a4, a5, a6
        saltu a4,a5,a6
# CHECK: 69: 60 45 62 saltu a4, a5, a6
        sll a4,a5
# CHECK: 6c: 00 45 a1 sll a4, a5
        slli a4,a5,1
# CHECK: 6f: f0 45 11 slli a4, a5, 1
        slli a4,a5,16
# CHECK: 72: 00 45 11 slli a4, a5, 16
        slli a4,a5,31
# CHECK: 75: 10 45 01 slli a4, a5, 31
        slli a4,a5,7
# CHECK: 78: 90 45 11 slli a4, a5, 7
        sra a4,a6
# CHECK: 7b: 60 40 b1 sra a4, a6
        srai a4,a6,0
# CHECK: 7e: 60 40 21 srai a4, a6, 0
        srai a4,a6,31
# CHECK: 81: 60 4f 31 srai a4, a6, 31
        srai a4,a6,9
# CHECK: 84: 60 49 21 srai a4, a6, 9
        src a4,a5,a6
# CHECK: 87: 60 45 81 src a4, a5, a6
        srl a4,a6
# CHECK: 8a: 60 40 91 srl a4, a6
        srli a4,a6,0
# CHECK: 8d: 60 40 41 srli a4, a6, 0
        srli a4,a6,15
# CHECK: 90: 60 4f 41 srli a4, a6, 15
        srli a4,a6,5
# CHECK: 93: 60 45 41 srli a4, a6, 5
        ssa8b a5
# CHECK: 96: 00 35 40 ssa8b a5
        ssa8l a5
# CHECK: 99: 00 25 40 ssa8l a5
        ssai 0
# CHECK: 9c: 00 40 40 ssai 0
        ssai 31
# CHECK: 9f: 10 4f 40 ssai 31
        ssl a5
# CHECK: a2: 00 15 40 ssl a5
        ssr a5
# CHECK: a5: 00 05 40 ssr a5
        sub a4,a5,a6
# CHECK: a8: 60 45 c0 sub a4, a5, a6
        subx2 a4,a5,a6
# CHECK: ab: 60 45 d0 subx2 a4, a5, a6
        subx4 a4,a5,a6
# CHECK: ae: 60 45 e0 subx4 a4, a5, a6
        subx8 a4,a5,a6
# CHECK: b1: 60 45 f0 subx8 a4, a5, a6
        wur.threadptr a4
# CHECK: b4: 40 e7 f3 wur.threadptr a4
        beq a3,a4,.+3
# CHECK: b7: 47 13 ff beq a3, a4, 0xba
        callx0 a3
# CHECK: ba: c0 03 00 callx0 a3
        callx8 a3
# CHECK: bd: e0 03 00 callx8 a3
        const16 a3,0x1234
# CHECK: c0: 34 34 12 const16 a3, 0x1234
        jx a3
# CHECK: c3: a0 03 00 jx a3
        l16si a3,a4,4
# CHECK: c6: 32 94 02 l16si a3, a4, 4
        l16ui a3,a4,4
# CHECK: c9: 32 14 02 l16ui a3, a4, 4
        l32i a3,a4,252
# CHECK: cc: 32 24 3f l32i a3, a4, 252
        l8ui a3,a4,1
# CHECK: cf: 32 04 01 l8ui a3, a4, 1
        mul16s a2,a3,a4
# CHECK: d2: 40 23 d1 mul16s a2, a3, a4
        mul16u a2,a3,a4
# CHECK: d5: 40 23 c1 mul16u a2, a3, a4
        mull a2,a3,a4
# CHECK: d8: 40 23 82 mull a2, a3, a4
        mull a5,a6,a7
# CHECK: db: 70 56 82 mull a5, a6, a7
        mulsh a2,a3,a4
# CHECK: de: 40 23 b2 mulsh a2, a3, a4
        muluh a2,a3,a4
# CHECK: e1: 40 23 a2 muluh a2, a3, a4
        quos a2,a3,a4
# CHECK: e4: 40 23 d2 quos a2, a3, a4
        quos a8,a9,a10
# CHECK: e7: a0 89 d2 quos a8, a9, a10
        quou a2,a3,a4
# CHECK: ea: 40 23 c2 quou a2, a3, a4
        rems a2,a3,a4
# CHECK: ed: 40 23 f2 rems a2, a3, a4
        remu a2,a3,a4
# CHECK: f0: 40 23 e2 remu a2, a3, a4
        ret
# CHECK: f3: 80 00 00 ret
        retw
# CHECK: f6: 90 00 00 retw
        s16i a3,a4,4
# CHECK: f9: 32 54 02 s16i a3, a4, 4
        s32i a3,a4,252
# CHECK: fc: 32 64 3f s32i a3, a4, 252
        s8i a3,a4,1
# CHECK: ff: 32 44 01 s8i a3, a4, 1
        entry a1,32
# CHECK: 102: 36 41 00 entry a1, 32
        l32e a3,a4,-64
# CHECK: 105: 30 04 09 l32e a3, a4, -64
        movsp a2,a3
# CHECK: 108: 20 13 00 movsp a2, a3
        rer a11,a12
# CHECK: 10b: b0 6c 40 rer a11, a12
        rotw -3
# CHECK: 10e: d0 80 40 rotw -3
        rsr.br a13
# CHECK: 111: d0 04 03 rsr.br a13
        rsr.ms a5
# CHECK: 114: 50 e5 03 rsr.ms a5
        rsr.ps a4
# CHECK: 117: 40 e6 03 rsr.ps a4
        rsr.sar a3
# CHECK: 11a: 30 03 03 rsr.sar a3
        rsr.wb a6
# CHECK: 11d: 60 48 03 rsr.wb a6
        s32e a3,a4,-64
# CHECK: 120: 30 04 49 s32e a3, a4, -64
        s32stk a3,a4,192
# CHECK: 123: 30 84 69 s32stk a3, a4, 192
        s32stk a3,a4,80
# CHECK: 126: 30 f4 69 s32stk a3, a4, 80
        setw 2
# CHECK: 129: 20 81 40 setw 2
        wer a11,a12
# CHECK: 12c: b0 7c 40 wer a11, a12
        wsr.cpenable a12
# CHECK: 12f: c0 e0 13 wsr.cpenable a12
        wsr.ms a5
# CHECK: 132: 50 e5 13 wsr.ms a5
        wsr.ps a4
# CHECK: 135: 40 e6 13 wsr.ps a4
        wsr.sar a3
# CHECK: 138: 30 03 13 wsr.sar a3
        wsr.wb a6
# CHECK: 13b: 60 48 13 wsr.wb a6
        wur.threadptr a8
# CHECK: 13e: 80 e7 f3 wur.threadptr a8
        xsr.ps a4
# CHECK: 141: 40 e6 61 xsr.ps a4
        xsr.sar a3
# CHECK: 144: 30 03 61 xsr.sar a3
        xsr.wb a6
# CHECK: 147: 60 48 61 xsr.wb a6
        all4 b4,b8
# CHECK: 14a: 40 98 00 all4 b4, b8
        all8 b0,b8
# CHECK: 14d: 00 b8 00 all8 b0, b8
        andb b4,b5,b6
# CHECK: 150: 60 45 02 andb b4, b5, b6
        andbc b4,b5,b6
# CHECK: 153: 60 45 12 andbc b4, b5, b6
        any4 b4,b8
# CHECK: 156: 40 88 00 any4 b4, b8
        any8 b0,b8
# CHECK: 159: 00 a8 00 any8 b0, b8
        bf b2,.-3
# CHECK: 15c: 76 02 f9 bf b2, 0x159
        break 1,2
# CHECK: 15f: 20 41 00 break 1, 2
        break1 3
# CHECK: 162: f5 03 00 break1 3
        bt b2,.
# CHECK: 165: 76 12 fc bt b2, 0x165
        clamps a4,a5,15
# CHECK: 168: 80 45 33 clamps a4, a5, 15
        clamps a4,a5,22
# CHECK: 16b: f0 45 33 clamps a4, a5, 22
        clamps a4,a5,7
# CHECK: 16e: 00 45 33 clamps a4, a5, 7
        excw
# CHECK: 171: 80 20 00 excw
        exit
# CHECK: 174: b0 01 00 exit
        halt 5
# CHECK: 177: 50 52 00 halt 5
        ill
# CHECK: 17a: 00 00 00 ill
        loop a3,.+5
# CHECK: 17d: 76 83 01 loop a3, 0x182
        loopgtz a3,.+5
# CHECK: 180: 76 a3 01 loopgtz a3, 0x185
        loopnez a3,.+5
# CHECK: 183: 76 93 01 loopnez a3, 0x188
        max a4,a5,a6
# CHECK: 186: 60 45 53 max a4, a5, a6
        max a7,a8,a9
# CHECK: 189: 90 78 53 max a7, a8, a9
        maxu a4,a5,a6
# CHECK: 18c: 60 45 73 maxu a4, a5, a6
        memw
# CHECK: 18f: c0 20 00 memw
        min a4,a5,a6
# CHECK: 192: 60 45 43 min a4, a5, a6
        minu a4,a5,a6
# CHECK: 195: 60 45 63 minu a4, a5, a6
        orb b4,b5,b6
# CHECK: 198: 60 45 22 orb b4, b5, b6
        orbc b4,b5,b6
# CHECK: 19b: 60 45 32 orbc b4, b5, b6
        rbtb0 a4,a5
# CHECK: 19e: 40 85 50 rbtb0 a4, a5
        rbtb1 a4,a5
# CHECK: 1a1: 40 95 50 rbtb1 a4, a5
        rbtb2 a4,a5
# CHECK: 1a4: 40 a5 50 rbtb2 a4, a5
        rotw 1
# CHECK: 1a7: 10 80 40 rotw 1
        rsr.lbeg a4
# CHECK: 1aa: 40 00 03 rsr.lbeg a4
        rsr.lcount a4
# CHECK: 1ad: 40 02 03 rsr.lcount a4
        rsr.lend a4
# CHECK: 1b0: 40 01 03 rsr.lend a4
        setw 1
# CHECK: 1b3: 10 81 40 setw 1
        spillw
# CHECK: 1b6: 00 36 00 spillw
        syscall 0
# CHECK: 1b9: 00 50 00 syscall 0
        tossw
# CHECK: 1bc: 00 37 00 tossw
        wbtb0 a4,a5
# CHECK: 1bf: 40 05 50 wbtb0 a4, a5
        wbtb1 a4,a5
# CHECK: 1c2: 40 15 50 wbtb1 a4, a5
        wbtb2 a4,a5
# CHECK: 1c5: 40 25 50 wbtb2 a4, a5
        wsr.lbeg a4
# CHECK: 1c8: 40 00 13 wsr.lbeg a4
        wsr.lcount a4
# CHECK: 1cb: 40 02 13 wsr.lcount a4
        xorb b4,b5,b6
# CHECK: 1ce: 60 45 42 xorb b4, b5, b6
        xsr.lbeg a4
# CHECK: 1d1: 40 00 61 xsr.lbeg a4
        clamps a4,a3,7
# CHECK: 1d4: 00 43 33 clamps a4, a3, 7
        ihi a3,16
# CHECK: 1d7: e2 73 04 ihi a3, 16
        ipf a6,64
# CHECK: 1da: c2 76 10 ipf a6, 64
        nsa a4,a3
# CHECK: 1dd: 40 e3 40 nsa a4, a3
        nsau a4,a3
# CHECK: 1e0: 40 f3 40 nsau a4, a3
        rsr.ccount a3
# CHECK: 1e3: 30 ea 03 rsr.ccount a3
        rsr.prid a3
# CHECK: 1e6: 30 eb 03 rsr.prid a3
        sext a4,a3,22
# CHECK: 1e9: f0 43 23 sext a4, a3, 22
        sext a4,a3,7
# CHECK: 1ec: 00 43 23 sext a4, a3, 7
        wsr.mmid a3
# CHECK: 1ef: 30 59 13 wsr.mmid a3
        xsr.atomctl a3
# CHECK: 1f2: 30 63 61 xsr.atomctl a3
        dsync
# CHECK: 1f5: 30 20 00 dsync
        esync
# CHECK: 1f8: 20 20 00 esync
        extw
# CHECK: 1fb: d0 20 00 extw
        fsync 0
# CHECK: 1fe: 00 28 00 fsync 0
        isync
# CHECK: 201: 00 20 00 isync
        nop
# CHECK: 204: f0 20 00 nop
        rsync
# CHECK: 207: 10 20 00 rsync
        simcall 0
# CHECK: 20a: 00 51 00 simcall 0
        wur.fcr a3
# CHECK: 20d: 30 e8 f3 wur.fcr a3
        wur.fsr a4
# CHECK: 210: 40 e9 f3 wur.fsr a4
        j .+484
# CHECK: 213: 06 78 00 j 0x3f7
        j .+512
# CHECK: 216: 06 7f 00 j 0x416
        add.n a4,a5,a6
# CHECK: 219: 6a 45 add.n a4, a5, a6
        add.n a2,a3,a4
# CHECK: 21b: 4a 23 add.n a2, a3, a4
        addi.n a2,a3,-1
# CHECK: 21d: 0b 23 addi.n a2, a3, -1
        addi.n a2,a3,1
# CHECK: 21f: 1b 23 addi.n a2, a3, 1
        addi.n a2,a3,15
# CHECK: 221: fb 23 addi.n a2, a3, 15
        l32i.n a3,a4,8
# CHECK: 223: 38 24 l32i.n a3, a4, 8
        s32i.n a3,a4,8
# CHECK: 225: 39 24 s32i.n a3, a4, 8
        mov.n a2,a3
# CHECK: 227: 2d 03 mov.n a2, a3
        movi.n a2,5
# CHECK: 229: 0c 52 movi.n a2, 5
        ret.n
# CHECK: 22b: 0d f0 ret.n
        retw.n
# CHECK: 22d: 1d f0 retw.n
        break.n 3
# CHECK: 22f: 2d f3 break.n 3
        halt.n
# CHECK: 231: 6d f1 halt.n
        ill.n
# CHECK: 233: 6d f0 ill.n
