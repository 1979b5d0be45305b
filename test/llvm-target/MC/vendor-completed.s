# Vendor output whose listing left a gap, such as a label's distance, which the bytes fill.
# Source: the neuronx-gpsimd wiki in the GitHub repository GrigoryEvko/crucible-notes.

# RUN: q7-as %s -o %t.o
# RUN: q7-objdump -d %t.o | FileCheck %s --match-full-lines

# CHECK: Disassembly of section .text:
        ball a3,a4,.+48
# CHECK: 0: 47 43 2c ball a3, a4, 0x30
        bany a3,a4,.+54
# CHECK: 3: 47 83 32 bany a3, a4, 0x39
        bbc a3,a4,.+42
# CHECK: 6: 47 53 26 bbc a3, a4, 0x30
        bbci a3,5,.+18
# CHECK: 9: 57 63 0e bbci a3, 5, 0x1b
        bbs a3,a4,.+39
# CHECK: c: 47 d3 23 bbs a3, a4, 0x33
        bbsi a3,5,.+15
# CHECK: f: 57 e3 0b bbsi a3, 5, 0x1e
        beq a3,a4,.+72
# CHECK: 12: 47 13 44 beq a3, a4, 0x5a
        beqi a3,1,.+36
# CHECK: 15: 26 13 20 beqi a3, 1, 0x39
        beqz a3,.+12
# CHECK: 18: 16 83 00 beqz a3, 0x24
        bge a3,a4,.+60
# CHECK: 1b: 47 a3 38 bge a3, a4, 0x57
        bgei a3,1,.+24
# CHECK: 1e: e6 13 14 bgei a3, 1, 0x36
        bgeu a3,a4,.+57
# CHECK: 21: 47 b3 35 bgeu a3, a4, 0x5a
        bgeui a3,2,.+21
# CHECK: 24: f6 23 11 bgeui a3, 2, 0x39
        bgez a3,.+3
# CHECK: 27: d6 f3 ff bgez a3, 0x2a
        blt a3,a4,.+66
# CHECK: 2a: 47 23 3e blt a3, a4, 0x6c
        blti a3,1,.+30
# CHECK: 2d: a6 13 1a blti a3, 1, 0x4b
        bltu a3,a4,.+63
# CHECK: 30: 47 33 3b bltu a3, a4, 0x6f
        bltui a3,2,.+27
# CHECK: 33: b6 23 17 bltui a3, 2, 0x4e
        bltz a3,.+6
# CHECK: 36: 96 23 00 bltz a3, 0x3c
        bnall a3,a4,.+45
# CHECK: 39: 47 c3 29 bnall a3, a4, 0x66
        bne a3,a4,.+69
# CHECK: 3c: 47 93 41 bne a3, a4, 0x81
        bnei a3,1,.+33
# CHECK: 3f: 66 13 1d bnei a3, 1, 0x60
        bnez a3,.+9
# CHECK: 42: 56 53 00 bnez a3, 0x4b
        bnone a3,a4,.+51
# CHECK: 45: 47 03 2f bnone a3, a4, 0x78
        call0 .+0
# CHECK: 48: c5 ff ff call0 0x48
        .align 4
        call0 .+28
# CHECK: 50: 85 01 00 call0 0x6c
        .align 4
        call8 .+0
# CHECK: 58: e5 ff ff call8 0x58
        .align 4
        call8 .+24
# CHECK: 60: 65 01 00 call8 0x78
        j .-9
# CHECK: 63: c6 fc ff j 0x5a
        beqz.n a3,.+62
# CHECK: 66: bc a3 beqz.n a3, 0xa4
        beqz.n a3,.+8
# CHECK: 68: 8c 43 beqz.n a3, 0x70
        bnez.n a3,.+6
# CHECK: 6a: cc 23 bnez.n a3, 0x70
        { nop; nop; ivp_divnx16s_4step0 v3,v2,v1,v8,0; nop }
# CHECK: 6c: 2f 25 34 b3 10 04 20 18 06 87 a0 20 42 01 06 00 { nop; nop; ivp_divnx16s_4step0 v3, v2, v1, v8, 0; nop }
        { nop; nop; ivp_divnx16s_4step0 v3,v5,v1,v0,0; nop }
# CHECK: 7c: 2f 25 34 b3 10 0a 20 18 06 85 a0 20 42 01 06 00 { nop; nop; ivp_divnx16s_4step0 v3, v5, v1, v0, 0; nop }
        { nop; nop; ivp_divnx16s_4step0 v4,v2,v1,v0,0; nop }
# CHECK: 8c: 2f 25 34 b3 10 04 20 18 08 85 a0 20 42 01 06 00 { nop; nop; ivp_divnx16s_4step0 v4, v2, v1, v0, 0; nop }
        { ivp_lvn_2x16s_i v0,a2,128; nop }
# CHECK: 9c: 4f 02 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v0, a2, 128; nop }
        { ivp_lvn_2x16s_i v0,a2,64; nop }
# CHECK: a4: 2f 02 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v0, a2, 64; nop }
        { ivp_lvn_2x16s_i v0,a3,0; nop }
# CHECK: ac: 0f 03 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v0, a3, 0; nop }
        { ivp_lvn_2x16s_i v0,a4,0; nop }
# CHECK: b4: 0f 04 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v0, a4, 0; nop }
        { ivp_lvn_2x16s_i v0,a5,0; nop }
# CHECK: bc: 0f 05 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v0, a5, 0; nop }
        { ivp_lvn_2x16s_i v1,a2,0; nop }
# CHECK: c4: 0f 12 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v1, a2, 0; nop }
        { ivp_lvn_2x16s_i v2,a2,0; nop }
# CHECK: cc: 0f 22 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v2, a2, 0; nop }
        { ivp_lvn_2x16s_i v3,a2,0; nop }
# CHECK: d4: 0f 32 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v3, a2, 0; nop }
        { ivp_scatter2nx8_h v7,a3,v2; nop }
# CHECK: dc: ef 43 04 9c c0 58 9c 02 { ivp_scatter2nx8_h v7, a3, v2; nop }
        { ivp_scatter2nx8_l v7,a3,v2; nop }
# CHECK: e4: ef 43 04 9c c2 58 9c 02 { ivp_scatter2nx8_l v7, a3, v2; nop }
        { ivp_scattern_2x32 v7,a3,v2; nop }
# CHECK: ec: ef 43 04 9c e0 58 9c 02 { ivp_scattern_2x32 v7, a3, v2; nop }
        { ivp_scatternx16 v7,a3,v2; nop }
# CHECK: f4: ef 43 04 9c c4 58 9c 02 { ivp_scatternx16 v7, a3, v2; nop }
        { ivp_scatternx8u v7,a3,v2; nop }
# CHECK: fc: ef 43 04 9c c6 58 9c 02 { ivp_scatternx8u v7, a3, v2; nop }
        { loop.w15 a3,.+10; nop }
# CHECK: 104: 6f 03 04 9c 00 16 9c 02 { loop.w15 a3, 0x10e; nop }
        { loopgtz.w15 a3,.+10; nop }
# CHECK: 10c: 6f 03 04 9c 00 12 9c 02 { loopgtz.w15 a3, 0x116; nop }
        { loopnez.w15 a3,.+10; nop }
# CHECK: 114: 6f 03 04 9c 00 14 9c 02 { loopnez.w15 a3, 0x11e; nop }
