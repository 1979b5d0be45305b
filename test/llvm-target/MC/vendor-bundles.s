# Bundles, with the bytes that the vendor's tools gave them. Its disassembler writes some offsets in
# hexadecimal, where ours uses decimal.
# Source: the neuronx-gpsimd wiki in the GitHub repository GrigoryEvko/crucible-notes.

# RUN: q7-as %s -o %t.o
# RUN: q7-objdump -d %t.o | FileCheck %s --match-full-lines

# CHECK: Disassembly of section .text:
        { ivp_extrpr64n_4x64 pr0,v0,0; ivp_lsn_4x64_i v0,a2,8; nop; nop }
# CHECK: 0: 0f 00 12 01 a6 23 c8 0e 00 ab b3 08 32 0b 07 00 { ivp_extrpr64n_4x64 pr0, v0, 0; ivp_lsn_4x64_i v0, a2, 8; nop; nop }
        { ivp_extrpr64n_4x64 pr14,v0,0; ivp_lsn_4x64_i v0,a2,120; addi.a a2,a2,-128; nop }
# CHECK: 10: ef 00 f2 21 a6 01 c8 0a 0c ab 33 20 32 cb 06 00 { ivp_extrpr64n_4x64 pr14, v0, 0; ivp_lsn_4x64_i v0, a2, 120; addi.a a2, a2, -128; nop }
        { nop; ivp_movvscf v3; nop; nop }
# CHECK: 20: 2f 45 ad 85 a0 23 18 34 00 ab c2 08 32 19 07 00 { nop; ivp_movvscf v3; nop; nop }
        { nop; nop; ivp_movscfv v3; nop }
# CHECK: 30: 2f 45 04 95 a0 0f 08 90 80 ab c2 00 32 19 07 00 { nop; nop; ivp_movscfv v3; nop }
        { nop; nop; ivp_movscfv v15; nop }
# CHECK: 40: 2f 45 04 95 a0 1f 08 90 82 ab c2 00 32 19 07 00 { nop; nop; ivp_movscfv v15; nop }
        { nop; ivp_addmod16u a3,a4,a5; nop; nop }
# CHECK: 50: 2f 45 54 85 a1 23 68 34 01 ab c2 08 32 17 07 00 { nop; ivp_addmod16u a3, a4, a5; nop; nop }
        { nop; nop; nop; ivp_counteq4nx8 v3,a6,v1,v2 }
# CHECK: 60: 2f 45 04 85 b0 a2 00 94 00 83 cc 48 18 19 09 00 { nop; nop; nop; ivp_counteq4nx8 v3, a6, v1, v2 }
        { nop; nop; nop; ivp_counteqm4nx8 v3,a6,v1,v2,vb1,vb2 }
# CHECK: 70: 2f 45 04 85 b0 a2 08 94 00 83 c0 48 04 19 05 00 { nop; nop; nop; ivp_counteqm4nx8 v3, a6, v1, v2, vb1, vb2 }
        { nop; nop; nop; ivp_counteqz4nx8 v3,a6,v1,v2 }
# CHECK: 80: 2f 45 04 85 b0 a2 08 94 00 83 cc 48 18 19 09 00 { nop; nop; nop; ivp_counteqz4nx8 v3, a6, v1, v2 }
        { nop; nop; nop; ivp_countle4nx8 v3,a6,v1,v2 }
# CHECK: 90: 2f 45 04 85 b0 a2 00 94 00 83 ce 48 18 19 09 00 { nop; nop; nop; ivp_countle4nx8 v3, a6, v1, v2 }
        { nop; nop; nop; ivp_dcmprs2nx8 v3,v1,vb2 }
# CHECK: a0: 2f 45 04 85 10 22 00 95 00 83 c0 48 14 19 09 00 { nop; nop; nop; ivp_dcmprs2nx8 v3, v1, vb2 }
        { nop; nop; ivp_mulnx16 wv0,v1,v2; ivp_addnx16 v3,v1,v2 }
# CHECK: b0: 2f 45 04 85 b0 4a 00 90 40 03 46 40 03 19 09 00 { nop; nop; ivp_mulnx16 wv0, v1, v2; ivp_addnx16 v3, v1, v2 }
        { nop; nop; ivp_divn_2x32x16u_4step0 v8,v9,v10,v11,0; nop }
# CHECK: c0: 2f 25 34 b3 10 12 20 18 d0 87 20 15 42 09 06 00 { nop; nop; ivp_divn_2x32x16u_4step0 v8, v9, v10, v11, 0; nop }
        { nop; nop; ivp_divnx16q_4step0 v3,v2,v1,v0,0; nop }
# CHECK: d0: 2f 25 34 b3 10 04 20 18 06 85 a0 00 42 01 06 00 { nop; nop; ivp_divnx16q_4step0 v3, v2, v1, v0, 0; nop }
        { nop; nop; ivp_divnx16s_4step v3,v2,v1,0; nop }
# CHECK: e0: 2f 25 34 b3 10 04 20 18 46 85 20 22 42 39 06 00 { nop; nop; ivp_divnx16s_4step v3, v2, v1, 0; nop }
        { nop; nop; ivp_divnx16s_4step v3,v2,v1,1; nop }
# CHECK: f0: 2f 25 34 b3 10 04 20 18 46 85 20 2a 42 39 06 00 { nop; nop; ivp_divnx16s_4step v3, v2, v1, 1; nop }
        { nop; nop; ivp_divnx16s_4step0 v3,v2,v1,v0,0; nop }
# CHECK: 100: 2f 25 34 b3 10 04 20 18 06 85 a0 20 42 01 06 00 { nop; nop; ivp_divnx16s_4step0 v3, v2, v1, v0, 0; nop }
        { nop; nop; ivp_divnx16s_4stepn v3,v2,v1,0; nop }
# CHECK: 110: 2f 25 34 bb 10 04 20 18 46 85 20 22 42 39 06 00 { nop; nop; ivp_divnx16s_4stepn v3, v2, v1, 0; nop }
        { nop; nop; ivp_divnx16sq_4step0 v3,v2,v1,v0,1; nop }
# CHECK: 120: 2f 25 34 b3 10 04 20 18 06 85 a0 18 42 01 06 00 { nop; nop; ivp_divnx16sq_4step0 v3, v2, v1, v0, 1; nop }
        { nop; nop; ivp_divnx16u_4step0 v5,v4,v6,v7,1; nop }
# CHECK: 130: 2f 25 34 b3 10 08 20 18 ca 85 28 3b 42 01 06 00 { nop; nop; ivp_divnx16u_4step0 v5, v4, v6, v7, 1; nop }
        { nop; nop; ivp_muluuqan16xr16 wv0,v1,v2,v3,v4,pr0; nop }
# CHECK: 140: 5f 45 04 8d 90 09 5c 50 46 00 0a 44 31 83 6c 02 { nop; nop; ivp_muluuqan16xr16 wv0, v1, v2, v3, v4, pr0; nop }
        { nop; nop; ivp_movww wv3,wv1 }
# CHECK: 150: 2f 35 00 88 00 6f a5 02 { nop; nop; ivp_movww wv3, wv1 }
        { nop; nop; ivp_injbinx16 v3,vb0,5 }
# CHECK: 158: 2f 35 43 88 08 24 25 02 { nop; nop; ivp_injbinx16 v3, vb0, 5 }
        { nop; nop; add.s v7,v6,v5 }
# CHECK: 160: 2f 35 46 ce 08 4e a5 00 { nop; nop; add.s v7, v6, v5 }
        { nop; nop; divn.s v4,v6,v5 }
# CHECK: 168: 2f 35 46 e8 08 48 a5 00 { nop; nop; divn.s v4, v6, v5 }
        { nop; nop; ivp_addn_2xf32 v7,v6,v5 }
# CHECK: 170: 2f 35 46 ea 08 4e a5 00 { nop; nop; ivp_addn_2xf32 v7, v6, v5 }
        { nop; nop; ivp_addn_2xf32t v7,v6,v5,vb2 }
# CHECK: 178: 2f 35 46 0c 08 4e 25 00 { nop; nop; ivp_addn_2xf32t v7, v6, v5, vb2 }
        { nop; nop; ivp_divnn_2xf32 v4,v6,v5 }
# CHECK: 180: 2f 35 46 ec 08 48 a5 00 { nop; nop; ivp_divnn_2xf32 v4, v6, v5 }
        { nop; nop; ivp_mulan_2xf32 v7,v6,v5 }
# CHECK: 188: 2f 35 46 08 09 4e a5 00 { nop; nop; ivp_mulan_2xf32 v7, v6, v5 }
        { nop; nop; ivp_mulann_2xf32 v7,v6,v5 }
# CHECK: 190: 2f 35 46 ee 08 4e a5 00 { nop; nop; ivp_mulann_2xf32 v7, v6, v5 }
        { nop; nop; ivp_muln_2xf32 v7,v6,v5 }
# CHECK: 198: 2f 35 46 88 09 4e a5 00 { nop; nop; ivp_muln_2xf32 v7, v6, v5 }
        { nop; nop; ivp_mulsn_2xf32 v7,v6,v5 }
# CHECK: 1a0: 2f 35 46 8a 09 4e a5 00 { nop; nop; ivp_mulsn_2xf32 v7, v6, v5 }
        { nop; nop; ivp_mulsonen_2xf32 v7,v6,v5 }
# CHECK: 1a8: 2f 35 46 0c 09 4e a5 00 { nop; nop; ivp_mulsonen_2xf32 v7, v6, v5 }
        { nop; nop; ivp_subn_2xf32 v7,v6,v5 }
# CHECK: 1b0: 2f 35 46 8c 09 4e a5 00 { nop; nop; ivp_subn_2xf32 v7, v6, v5 }
        { nop; nop; madd.s v7,v6,v5 }
# CHECK: 1b8: 2f 35 46 8e 09 4e a5 00 { nop; nop; madd.s v7, v6, v5 }
        { nop; nop; maddn.s v7,v6,v5 }
# CHECK: 1c0: 2f 35 46 0e 09 4e a5 00 { nop; nop; maddn.s v7, v6, v5 }
        { nop; nop; msub.s v7,v6,v5 }
# CHECK: 1c8: 2f 35 46 a8 09 4e a5 00 { nop; nop; msub.s v7, v6, v5 }
        { nop; nop; mul.s v7,v6,v5 }
# CHECK: 1d0: 2f 35 46 aa 09 4e a5 00 { nop; nop; mul.s v7, v6, v5 }
        { nop; nop; mulsone.s v7,v6,v5 }
# CHECK: 1d8: 2f 35 46 2a 09 4e a5 00 { nop; nop; mulsone.s v7, v6, v5 }
        { nop; nop; add.h v2,v0,v1 }
# CHECK: 1e0: 2f 35 40 ac 01 44 a5 00 { nop; nop; add.h v2, v0, v1 }
        { nop; nop; divn.h v2,v0,v1 }
# CHECK: 1e8: 2f 35 40 2e 01 44 a5 00 { nop; nop; divn.h v2, v0, v1 }
        { nop; nop; ivp_addnxf16 v2,v0,v1 }
# CHECK: 1f0: 2f 35 40 ae 01 44 a5 00 { nop; nop; ivp_addnxf16 v2, v0, v1 }
        { nop; nop; ivp_addnxf16t v2,v0,v1,vb1 }
# CHECK: 1f8: 2f 35 40 8a 00 04 a5 00 { nop; nop; ivp_addnxf16t v2, v0, v1, vb1 }
        { nop; nop; ivp_divnnxf16 v2,v0,v1 }
# CHECK: 200: 2f 35 40 48 01 44 a5 00 { nop; nop; ivp_divnnxf16 v2, v0, v1 }
        { nop; nop; ivp_mulanxf16 v2,v0,v1 }
# CHECK: 208: 2f 35 40 4a 01 44 a5 00 { nop; nop; ivp_mulanxf16 v2, v0, v1 }
        { nop; nop; ivp_mulanxf16 v7,v3,v5 }
# CHECK: 210: 2f 35 43 4a 09 4e a5 00 { nop; nop; ivp_mulanxf16 v7, v3, v5 }
        { nop; nop; ivp_mulnxf16 v2,v0,v1 }
# CHECK: 218: 2f 35 40 ca 01 44 a5 00 { nop; nop; ivp_mulnxf16 v2, v0, v1 }
        { nop; nop; ivp_mulsnxf16 v2,v0,v1 }
# CHECK: 220: 2f 35 40 cc 01 44 a5 00 { nop; nop; ivp_mulsnxf16 v2, v0, v1 }
        { nop; nop; ivp_mulsonenxf16 v2,v0,v1 }
# CHECK: 228: 2f 35 40 4e 01 44 a5 00 { nop; nop; ivp_mulsonenxf16 v2, v0, v1 }
        { nop; nop; ivp_subnxf16 v2,v0,v1 }
# CHECK: 230: 2f 35 40 ce 01 44 a5 00 { nop; nop; ivp_subnxf16 v2, v0, v1 }
        { nop; nop; madd.h v2,v0,v1 }
# CHECK: 238: 2f 35 40 e8 01 44 a5 00 { nop; nop; madd.h v2, v0, v1 }
        { nop; nop; maddn.h v2,v0,v1 }
# CHECK: 240: 2f 35 40 68 01 44 a5 00 { nop; nop; maddn.h v2, v0, v1 }
        { nop; nop; mulsone.h v2,v0,v1 }
# CHECK: 248: 2f 35 40 6c 01 44 a5 00 { nop; nop; mulsone.h v2, v0, v1 }
        { nop; nop; ivp_cvt24s2nx16 wv0,v1,v2 }
# CHECK: 250: 2f 35 81 88 01 68 a5 02 { nop; nop; ivp_cvt24s2nx16 wv0, v1, v2 }
        { nop; nop; ivp_cvt24u2nx16 wv0,v1,v2 }
# CHECK: 258: 2f 35 81 08 00 70 a5 02 { nop; nop; ivp_cvt24u2nx16 wv0, v1, v2 }
        { nop; nop; ivp_cvt48snx32 wv0,v1,v2 }
# CHECK: 260: 2f 35 81 88 01 70 a5 02 { nop; nop; ivp_cvt48snx32 wv0, v1, v2 }
        { nop; nop; ivp_cvt48u64 wv0,v5 }
# CHECK: 268: 2f 35 41 08 09 61 a5 02 { nop; nop; ivp_cvt48u64 wv0, v5 }
        { nop; nop; ivp_cvt96un_2x64 wv2,v24,v25 }
# CHECK: 270: 2f 35 58 88 31 7c a5 02 { nop; nop; ivp_cvt96un_2x64 wv2, v24, v25 }
        { nop; nop; ivp_cvtg48n_2x32h wv0,v9,v10 }
# CHECK: 278: 2f 35 89 08 10 61 a5 02 { nop; nop; ivp_cvtg48n_2x32h wv0, v9, v10 }
        { nop; nop; ivp_movww wv1,wv2 }
# CHECK: 280: 2f 35 00 08 01 6b a5 02 { nop; nop; ivp_movww wv1, wv2 }
        { ivp_gatheran_2x32t gr0,a8,v31,vb0; nop; nop }
# CHECK: 288: 0f f8 60 08 00 6f 9f 02 { ivp_gatheran_2x32t gr0, a8, v31, vb0; nop; nop }
        { nop; nop; ivp_addn_2xf32 v2,v0,v1 }
# CHECK: 290: 2f 35 40 ea 00 44 a5 00 { nop; nop; ivp_addn_2xf32 v2, v0, v1 }
        { nop; nop; ivp_divnn_2xf32 v2,v0,v1 }
# CHECK: 298: 2f 35 40 ec 00 44 a5 00 { nop; nop; ivp_divnn_2xf32 v2, v0, v1 }
        { nop; nop; ivp_mulan_2xf32 v2,v0,v1 }
# CHECK: 2a0: 2f 35 40 08 01 44 a5 00 { nop; nop; ivp_mulan_2xf32 v2, v0, v1 }
        { nop; nop; madd.s v2,v0,v1 }
# CHECK: 2a8: 2f 35 40 8e 01 44 a5 00 { nop; nop; madd.s v2, v0, v1 }
        { nop; nop; mul.s v2,v0,v1 }
# CHECK: 2b0: 2f 35 40 aa 01 44 a5 00 { nop; nop; mul.s v2, v0, v1 }
        { ivp_eqnx16 vb0,v1,v2; nop }
# CHECK: 2b8: 2f 02 04 9c e4 58 9c 02 { ivp_eqnx16 vb0, v1, v2; nop }
        { ivp_lenx16 vb0,v1,v2; nop }
# CHECK: 2c0: 2f 02 04 9c 02 5a 9c 02 { ivp_lenx16 vb0, v1, v2; nop }
        { ivp_ltnx16 vb0,v1,v2; nop }
# CHECK: 2c8: 2f 02 04 9c 46 5a 9c 02 { ivp_ltnx16 vb0, v1, v2; nop }
        { ivp_ltunx16 vb0,v1,v2; nop }
# CHECK: 2d0: 2f 02 04 9c 84 5a 9c 02 { ivp_ltunx16 vb0, v1, v2; nop }
        { ivp_neqnx16 vb0,v1,v2; nop }
# CHECK: 2d8: 2f 02 04 9c c2 5a 9c 02 { ivp_neqnx16 vb0, v1, v2; nop }
        { ivp_lalign_i u0,a2,128; ivp_lb2n_i vb13,a2,0x1e8 }
# CHECK: 2e0: 2f 02 d2 dc 01 63 1c 02 { ivp_lalign_i u0, a2, 128; ivp_lb2n_i vb13, a2, 488 }
        { ivp_lv2nx8_i v0,a2,0; ivp_lalign_i u3,a2,0x140 }
# CHECK: 2e8: 0f 02 52 18 09 48 9c 02 { ivp_lv2nx8_i v0, a2, 0; ivp_lalign_i u3, a2, 320 }
        { ivp_lvn_2x16s_i v0,a2,0; nop }
# CHECK: 2f0: 0f 02 04 9c 30 48 9c 02 { ivp_lvn_2x16s_i v0, a2, 0; nop }
        { ivp_sv2nx8_ip v0,a3,-64; nop }
# CHECK: 2f8: ff 03 04 9c 94 5e 9c 02 { ivp_sv2nx8_ip v0, a3, -64; nop }
        { ivp_sv2nx8_ip v0,a3,0; nop }
# CHECK: 300: 0f 03 04 9c 94 5e 9c 02 { ivp_sv2nx8_ip v0, a3, 0; nop }
        { ivp_sv2nx8_ip v0,a3,128; nop }
# CHECK: 308: 2f 03 04 9c 94 5e 9c 02 { ivp_sv2nx8_ip v0, a3, 128; nop }
        { ivp_sv2nx8_ip v0,a3,448; nop }
# CHECK: 310: 7f 03 04 9c 94 5e 9c 02 { ivp_sv2nx8_ip v0, a3, 448; nop }
        { ivp_sv2nx8_ip v0,a3,64; nop }
# CHECK: 318: 1f 03 04 9c 94 5e 9c 02 { ivp_sv2nx8_ip v0, a3, 64; nop }
        { ivp_sv2nx8_ip v0,a4,0; nop }
# CHECK: 320: 0f 04 04 9c 94 5e 9c 02 { ivp_sv2nx8_ip v0, a4, 0; nop }
        { ivp_sv2nx8_ip v1,a3,0; nop }
# CHECK: 328: 0f 13 04 9c 94 5e 9c 02 { ivp_sv2nx8_ip v1, a3, 0; nop }
        { ivp_sv2nx8_ip v31,a3,0; nop }
# CHECK: 330: 0f f3 04 9e 94 5e 9c 02 { ivp_sv2nx8_ip v31, a3, 0; nop }
        { ivp_movgatherd gr3,v1; nop }
# CHECK: 338: 7f 10 04 9c 06 60 9c 02 { ivp_movgatherd gr3, v1; nop }
        { ivp_movvv v3,v1; nop }
# CHECK: 340: 4f c1 04 9c 40 62 9c 02 { ivp_movvv v3, v1; nop }
        { nop; ivp_movva16 v3,a4 }
# CHECK: 348: 2f c5 46 3c 21 62 a4 02 { nop; ivp_movva16 v3, a4 }
        { nop; ivp_movva32 v3,a4 }
# CHECK: 350: 2f c5 47 3c 21 62 a4 02 { nop; ivp_movva32 v3, a4 }
        { nop; ivp_movva8 v3,a4 }
# CHECK: 358: 2f c5 48 3c 21 62 a4 02 { nop; ivp_movva8 v3, a4 }
        { nop; ivp_movvfs v3 }
# CHECK: 360: 2f c5 28 3c 29 62 a4 02 { nop; ivp_movvfs v3 }
        { nop; ivp_movvint8 v3,5 }
# CHECK: 368: 2f c5 85 3c 20 62 94 02 { nop; ivp_movvint8 v3, 5 }
        { nop; ivp_movvinx16 v3,5 }
# CHECK: 370: 2f c5 05 3c 28 62 a4 02 { nop; ivp_movvinx16 v3, 5 }
        { nop; ivp_extractbl vb3,vb1 }
# CHECK: 378: 2f c5 81 3c 28 62 a4 02 { nop; ivp_extractbl vb3, vb1 }
        { ivp_gatheran_2x32 gr0,a3,v2; nop }
# CHECK: 380: 4f 43 04 9c 04 60 9c 02 { ivp_gatheran_2x32 gr0, a3, v2; nop }
        { ivp_gatheranx16 gr0,a3,v2; nop }
# CHECK: 388: 4f 43 04 9c 00 60 9c 02 { ivp_gatheranx16 gr0, a3, v2; nop }
        { ivp_gatheranx16t gr0,a3,v2,vb1; nop }
# CHECK: 390: 0f 43 04 9c 02 54 9c 02 { ivp_gatheranx16t gr0, a3, v2, vb1; nop }
        { ivp_gatheranx8u gr0,a3,v2; nop }
# CHECK: 398: 4f 43 04 9c 02 60 9c 02 { ivp_gatheranx8u gr0, a3, v2; nop }
        { ivp_movgatherd gr1,v2; nop }
# CHECK: 3a0: 6f 40 04 9c 06 60 9c 02 { ivp_movgatherd gr1, v2; nop }
        { ivp_scatterincnx16 a3,v2; nop }
# CHECK: 3a8: 6f 43 04 9c 40 62 9c 02 { ivp_scatterincnx16 a3, v2; nop }
        { ivp_scatternx16t v1,a3,v2,vb1; nop }
# CHECK: 3b0: 2f 43 04 9c 02 2a 9c 02 { ivp_scatternx16t v1, a3, v2, vb1; nop }
        { nop; ivp_gatherd2nx8_l v6,gr0 }
# CHECK: 3b8: 2f c5 d8 78 28 62 a4 02 { nop; ivp_gatherd2nx8_l v6, gr0 }
        { nop; ivp_gatherdnx16 v5,gr0 }
# CHECK: 3c0: 2f c5 e0 5c 28 62 a4 02 { nop; ivp_gatherdnx16 v5, gr0 }
        { nop; ivp_gatherdnx8s v6,gr0 }
# CHECK: 3c8: 2f c5 f0 78 28 62 a4 02 { nop; ivp_gatherdnx8s v6, gr0 }
        { ivp_sel2nx8i_s0 v3,v1,v2,8; nop }
# CHECK: 3d0: 2f c2 04 9c 40 04 9c 02 { ivp_sel2nx8i_s0 v3, v1, v2, 8; nop }
        { ivp_shfl2nx8i_s0 v5,v1,8; nop }
# CHECK: 3d8: 0f 41 04 9e 40 62 9c 02 { ivp_shfl2nx8i_s0 v5, v1, 8; nop }
        { nop; ivp_packlnx48 v2,wv0 }
# CHECK: 3e0: 2f c5 14 38 29 62 a4 02 { nop; ivp_packlnx48 v2, wv0 }
        { nop; ivp_packpnx48 v2,wv0 }
# CHECK: 3e8: 2f c5 20 38 29 62 a4 02 { nop; ivp_packpnx48 v2, wv0 }
        { nop; ivp_packqnx48 v2,wv0 }
# CHECK: 3f0: 2f c5 24 38 29 62 a4 02 { nop; ivp_packqnx48 v2, wv0 }
        { nop; ivp_packvrnrnx48 v2,wv0,a3 }
# CHECK: 3f8: 2f c5 38 38 28 62 94 02 { nop; ivp_packvrnrnx48 v2, wv0, a3 }
        { nop; ivp_packvrnx48 v2,wv0,a3 }
# CHECK: 400: 2f c5 38 38 29 62 94 02 { nop; ivp_packvrnx48 v2, wv0, a3 }
        { nop; nop; nop; ivp_recip0nxf16 v5,v1 }
# CHECK: 408: 2f 45 48 02 08 4d 51 32 { nop; nop; nop; ivp_recip0nxf16 v5, v1 }
        { nop; nop; nop; ivp_rsqrt0nxf16 v6,v2 }
# CHECK: 410: 2f 45 89 22 00 4d 51 32 { nop; nop; nop; ivp_rsqrt0nxf16 v6, v2 }
        { nop; nop; nop; recip0.s v4,v1 }
# CHECK: 418: 2f 45 1d 02 08 4d 51 32 { nop; nop; nop; recip0.s v4, v1 }
        { nop; nop; nop; recipqli.s v17,v18 }
# CHECK: 420: 2f 45 52 f0 18 58 50 32 { nop; nop; nop; recipqli.s v17, v18 }
        { nop; nop; nop; ivp_absnx16 v3,v1 }
# CHECK: 428: 2f 45 d3 00 98 86 52 32 { nop; nop; nop; ivp_absnx16 v3, v1 }
        { nop; nop; nop; ivp_add2nx8 v3,v1,v2 }
# CHECK: 430: 2f 45 c1 20 00 49 51 32 { nop; nop; nop; ivp_add2nx8 v3, v1, v2 }
        { nop; nop; nop; ivp_addn_2x32 v3,v1,v2 }
# CHECK: 438: 2f 45 c1 20 00 c9 51 32 { nop; nop; nop; ivp_addn_2x32 v3, v1, v2 }
        { nop; nop; nop; ivp_addnx16 v3,v1,v2 }
# CHECK: 440: 2f 45 c1 20 00 89 51 32 { nop; nop; nop; ivp_addnx16 v3, v1, v2 }
        { nop; nop; nop; ivp_addsnx16 v3,v1,v2 }
# CHECK: 448: 2f 45 c1 20 00 0a 50 32 { nop; nop; nop; ivp_addsnx16 v3, v1, v2 }
        { nop; nop; nop; ivp_and2nx8 v3,v1,v2 }
# CHECK: 450: 2f 45 c1 20 00 0b 50 32 { nop; nop; nop; ivp_and2nx8 v3, v1, v2 }
        { nop; nop; nop; ivp_maxnx16 v3,v1,v2 }
# CHECK: 458: 2f 45 c1 20 00 8b 51 32 { nop; nop; nop; ivp_maxnx16 v3, v1, v2 }
        { nop; nop; nop; ivp_maxunx16 v3,v1,v2 }
# CHECK: 460: 2f 45 c1 20 20 47 52 32 { nop; nop; nop; ivp_maxunx16 v3, v1, v2 }
        { nop; nop; nop; ivp_minnx16 v3,v1,v2 }
# CHECK: 468: 2f 45 c1 20 70 47 52 32 { nop; nop; nop; ivp_minnx16 v3, v1, v2 }
        { nop; nop; nop; ivp_minunx16 v3,v1,v2 }
# CHECK: 470: 2f 45 c1 20 c0 47 52 32 { nop; nop; nop; ivp_minunx16 v3, v1, v2 }
        { nop; nop; nop; ivp_negnx16 v3,v1 }
# CHECK: 478: 2f 45 d6 00 78 87 52 32 { nop; nop; nop; ivp_negnx16 v3, v1 }
        { nop; nop; nop; ivp_not2nx8 v3,v1 }
# CHECK: 480: 2f 45 db 00 78 87 52 32 { nop; nop; nop; ivp_not2nx8 v3, v1 }
        { nop; nop; nop; ivp_or2nx8 v3,v1,v2 }
# CHECK: 488: 2f 45 c1 20 00 c7 52 32 { nop; nop; nop; ivp_or2nx8 v3, v1, v2 }
        { nop; nop; nop; ivp_subnx16 v3,v1,v2 }
# CHECK: 490: 2f 45 c1 20 10 c7 52 32 { nop; nop; nop; ivp_subnx16 v3, v1, v2 }
        { nop; nop; nop; ivp_xor2nx8 v3,v1,v2 }
# CHECK: 498: 2f 45 c1 20 30 c6 52 32 { nop; nop; nop; ivp_xor2nx8 v3, v1, v2 }
        { nop; nop; nop; ivp_movav16 a3,v1 }
# CHECK: 4a0: 2f 45 01 64 08 4c 51 32 { nop; nop; nop; ivp_movav16 a3, v1 }
        { nop; nop; nop; ivp_movav32 a3,v1 }
# CHECK: 4a8: 2f 45 41 64 08 4c 51 32 { nop; nop; nop; ivp_movav32 a3, v1 }
        { nop; nop; nop; ivp_movav8 a3,v1 }
# CHECK: 4b0: 2f 45 81 64 08 4c 51 32 { nop; nop; nop; ivp_movav8 a3, v1 }
        { nop; nop; nop; ivp_movavu8 a3,v1 }
# CHECK: 4b8: 2f 45 01 66 08 4c 51 32 { nop; nop; nop; ivp_movavu8 a3, v1 }
        { nop; nop; nop; ivp_movfsv v3 }
# CHECK: 4c0: 2f 45 03 30 08 4c 51 32 { nop; nop; nop; ivp_movfsv v3 }
        { nop; nop; nop; ivp_movpra32 pr3,a1 }
# CHECK: 4c8: 2f 45 02 70 08 4c 51 32 { nop; nop; nop; ivp_movpra32 pr3, a1 }
        { nop; nop; nop; ivp_movprpr pr3,pr1 }
# CHECK: 4d0: 2f 45 81 66 08 4c 51 32 { nop; nop; nop; ivp_movprpr pr3, pr1 }
        { nop; nop; nop; ivp_movvpr v3,pr1 }
# CHECK: 4d8: 2f 45 c1 c0 18 59 50 32 { nop; nop; nop; ivp_movvpr v3, pr1 }
        { nop; nop; nop; ivp_nsan_2x32 v3,v1 }
# CHECK: 4e0: 2f 45 df 00 78 87 52 32 { nop; nop; nop; ivp_nsan_2x32 v3, v1 }
        { nop; nop; nop; ivp_nsanx16 v3,v1 }
# CHECK: 4e8: 2f 45 de 00 78 87 52 32 { nop; nop; nop; ivp_nsanx16 v3, v1 }
        { nop; nop; nop; ivp_nsaunx16 v3,v1 }
# CHECK: 4f0: 2f 45 c0 00 08 4d 51 32 { nop; nop; nop; ivp_nsaunx16 v3, v1 }
        { nop; nop; nop; ivp_rotri2nx8 v3,v1,3 }
# CHECK: 4f8: 2f 45 d3 00 58 87 52 32 { nop; nop; nop; ivp_rotri2nx8 v3, v1, 3 }
        { nop; nop; nop; ivp_rotrinx16 v3,v1,4 }
# CHECK: 500: 2f 45 c4 00 08 ce 50 32 { nop; nop; nop; ivp_rotrinx16 v3, v1, 4 }
        { nop; nop; nop; ivp_rotrnx16 v3,v1,v2 }
# CHECK: 508: 2f 45 c2 00 88 c6 52 32 { nop; nop; nop; ivp_rotrnx16 v3, v1, v2 }
        { nop; nop; nop; ivp_slli2nx8 v3,v1,3 }
# CHECK: 510: 2f 45 db 00 58 87 52 32 { nop; nop; nop; ivp_slli2nx8 v3, v1, 3 }
        { nop; nop; nop; ivp_sllin_2x32 v3,v1,5 }
# CHECK: 518: 2f 45 c5 00 a8 c6 52 32 { nop; nop; nop; ivp_sllin_2x32 v3, v1, 5 }
        { nop; nop; nop; ivp_sllinx16 v3,v1,4 }
# CHECK: 520: 2f 45 d4 00 08 ce 50 32 { nop; nop; nop; ivp_sllinx16 v3, v1, 4 }
        { nop; nop; nop; ivp_slln_2x32 v3,v1,v2 }
# CHECK: 528: 2f 45 c2 00 b8 c6 52 32 { nop; nop; nop; ivp_slln_2x32 v3, v1, v2 }
        { nop; nop; nop; ivp_sllnx16 v3,v1,v2 }
# CHECK: 530: 2f 45 c2 00 a8 c7 52 32 { nop; nop; nop; ivp_sllnx16 v3, v1, v2 }
        { nop; nop; nop; ivp_srainx16 v3,v1,4 }
# CHECK: 538: 2f 45 d4 00 08 cf 50 32 { nop; nop; nop; ivp_srainx16 v3, v1, 4 }
        { nop; nop; nop; ivp_sranx16 v3,v1,v2 }
# CHECK: 540: 2f 45 c2 00 d8 c7 52 32 { nop; nop; nop; ivp_sranx16 v3, v1, v2 }
        { nop; nop; nop; ivp_srlinx16 v3,v1,4 }
# CHECK: 548: 2f 45 d4 00 08 87 52 32 { nop; nop; nop; ivp_srlinx16 v3, v1, 4 }
        { nop; nop; nop; ivp_srlnx16 v3,v1,v2 }
# CHECK: 550: 2f 45 c2 00 f8 c6 52 32 { nop; nop; nop; ivp_srlnx16 v3, v1, v2 }
        { nop; nop; nop; recip0.h v3,v4 }
# CHECK: 558: 2f 45 cf 40 00 4d 51 32 { nop; nop; nop; recip0.h v3, v4 }
        { nop; nop; nop; ivp_extr2nx8 a3,v1,7 }
# CHECK: 560: 2f 45 01 60 08 13 51 32 { nop; nop; nop; ivp_extr2nx8 a3, v1, 7 }
        { nop; nop; nop; ivp_extrn_2x32 a3,v1,3 }
# CHECK: 568: 2f 45 01 72 08 d9 50 32 { nop; nop; nop; ivp_extrn_2x32 a3, v1, 3 }
        { nop; nop; nop; ivp_extrnx16 a3,v1,7 }
# CHECK: 570: 2f 45 81 76 08 53 51 32 { nop; nop; nop; ivp_extrnx16 a3, v1, 7 }
        { nop; nop; nop; ivp_extrpr2nx8 pr3,v1,7 }
# CHECK: 578: 2f 45 41 60 08 13 51 32 { nop; nop; nop; ivp_extrpr2nx8 pr3, v1, 7 }
        { nop; nop; nop; ivp_extrpr64n_4x64 pr3,v1,1 }
# CHECK: 580: 2f 45 41 64 00 4c 51 32 { nop; nop; nop; ivp_extrpr64n_4x64 pr3, v1, 1 }
        { nop; nop; nop; ivp_extrprn_2x32 pr3,v1,3 }
# CHECK: 588: 2f 45 41 72 08 d9 50 32 { nop; nop; nop; ivp_extrprn_2x32 pr3, v1, 3 }
        { nop; nop; nop; ivp_extrprnx16 pr3,v1,7 }
# CHECK: 590: 2f 45 c1 76 08 53 51 32 { nop; nop; nop; ivp_extrprnx16 pr3, v1, 7 }
        { nop; nop; nop; ivp_rep2nx8 v3,v1,5 }
# CHECK: 598: 2f 45 c1 80 08 12 50 32 { nop; nop; nop; ivp_rep2nx8 v3, v1, 5 }
        { nop; nop; nop; ivp_repn_2x32 v3,v1,5 }
# CHECK: 5a0: 2f 45 c1 80 28 12 50 32 { nop; nop; nop; ivp_repn_2x32 v3, v1, 5 }
        { nop; nop; nop; ivp_repnx16 v3,v1,5 }
# CHECK: 5a8: 2f 45 c1 c0 08 12 50 32 { nop; nop; nop; ivp_repnx16 v3, v1, 5 }
        { nop; nop; nop; ivp_repnx16t v3,v1,5,vb2 }
# CHECK: 5b0: 2f 45 c1 20 28 12 50 32 { nop; nop; nop; ivp_repnx16t v3, v1, 5, vb2 }
        { nop; nop; nop; ficeil.h v1,v2 }
# CHECK: 5b8: 2f 45 42 e0 18 52 50 32 { nop; nop; nop; ficeil.h v1, v2 }
        { nop; nop; nop; fitrunc.h v1,v2 }
# CHECK: 5c0: 2f 45 42 e0 18 54 50 32 { nop; nop; nop; fitrunc.h v1, v2 }
        { nop; nop; nop; float16.h v1,v2,3 }
# CHECK: 5c8: 2f 45 42 60 00 0c 51 32 { nop; nop; nop; float16.h v1, v2, 3 }
        { nop; nop; nop; ivp_ficeilnxf16 v1,v2 }
# CHECK: 5d0: 2f 45 42 c0 18 55 50 32 { nop; nop; nop; ivp_ficeilnxf16 v1, v2 }
        { nop; nop; nop; ivp_fifloornxf16 v1,v2 }
# CHECK: 5d8: 2f 45 42 e0 18 55 50 32 { nop; nop; nop; ivp_fifloornxf16 v1, v2 }
        { nop; nop; nop; ivp_firintnxf16 v1,v2 }
# CHECK: 5e0: 2f 45 42 c0 18 56 50 32 { nop; nop; nop; ivp_firintnxf16 v1, v2 }
        { nop; nop; nop; ivp_firoundnxf16 v1,v2 }
# CHECK: 5e8: 2f 45 42 e0 18 56 50 32 { nop; nop; nop; ivp_firoundnxf16 v1, v2 }
        { nop; nop; nop; ivp_fitruncnxf16 v1,v2 }
# CHECK: 5f0: 2f 45 42 c0 18 57 50 32 { nop; nop; nop; ivp_fitruncnxf16 v1, v2 }
        { nop; nop; nop; ivp_fitruncnxf16t v1,v2,vb3 }
# CHECK: 5f8: 2f 45 42 60 38 15 50 32 { nop; nop; nop; ivp_fitruncnxf16t v1, v2, vb3 }
        { nop; nop; nop; ivp_float16nx16 v1,v2,3 }
# CHECK: 600: 2f 45 42 60 08 0c 51 32 { nop; nop; nop; ivp_float16nx16 v1, v2, 3 }
        { nop; nop; nop; ivp_ufloat16nx16 v1,v2,3 }
# CHECK: 608: 2f 45 42 60 00 0d 51 32 { nop; nop; nop; ivp_ufloat16nx16 v1, v2, 3 }
        { nop; nop; nop; ufloat16.h v1,v2,3 }
# CHECK: 610: 2f 45 42 60 08 0d 51 32 { nop; nop; nop; ufloat16.h v1, v2, 3 }
        { nop; nop; nop; ivp_dsel2nx8i_h v6,v7,v1,v2,1 }
# CHECK: 618: 2f 45 51 20 70 8c 50 22 { nop; nop; nop; ivp_dsel2nx8i_h v6, v7, v1, v2, 1 }
        { nop; nop; nop; ivp_dselnx16 v6,v7,v1,v2,v4 }
# CHECK: 620: 2f 45 44 20 70 0c 50 22 { nop; nop; nop; ivp_dselnx16 v6, v7, v1, v2, v4 }
        { nop; nop; nop; ivp_sel2nx8i v3,v1,v2,5 }
# CHECK: 628: 2f 45 45 20 30 c8 50 22 { nop; nop; nop; ivp_sel2nx8i v3, v1, v2, 5 }
        { nop; nop; nop; ivp_selnx16t v3,v1,v2,v4,vb2 }
# CHECK: 630: 2f 45 44 20 30 82 50 32 { nop; nop; nop; ivp_selnx16t v3, v1, v2, v4, vb2 }
        { nop; nop; nop; ivp_shflnx16 v5,v1,v2 }
# CHECK: 638: 2f 45 42 12 58 d0 50 32 { nop; nop; nop; ivp_shflnx16 v5, v1, v2 }
        { nop; nop; nop; ivp_recipqlin_2xf32_0 v4,v6 }
# CHECK: 640: 2f 45 06 e2 18 57 50 32 { nop; nop; nop; ivp_recipqlin_2xf32_0 v4, v6 }
        { nop; nop; nop; ivp_recipqlin_2xf32t_0 v4,v6,vb1 }
# CHECK: 648: 2f 45 06 42 18 16 50 32 { nop; nop; nop; ivp_recipqlin_2xf32t_0 v4, v6, vb1 }
        { nop; nop; nop; ivp_sqz2n v5,a3,vb1 }
# CHECK: 650: 2f 45 00 60 50 60 50 32 { nop; nop; nop; ivp_sqz2n v5, a3, vb1 }
        { nop; nop; nop; ivp_sqzn v5,a3,vb1 }
# CHECK: 658: 2f 45 40 60 50 60 50 32 { nop; nop; nop; ivp_sqzn v5, a3, vb1 }
        { nop; nop; nop; ivp_unsqzn v5,a3,vb1 }
# CHECK: 660: 2f 45 00 62 50 60 50 32 { nop; nop; nop; ivp_unsqzn v5, a3, vb1 }
        { nop; nop; nop; recipqli.s v4,v6 }
# CHECK: 668: 2f 45 06 e2 18 58 50 32 { nop; nop; nop; recipqli.s v4, v6 }
        { nop; nop; nop; rur.fcr a2 }
# CHECK: 670: 2f 45 43 50 00 4c 51 32 { nop; nop; nop; rur.fcr a2 }
        { nop; nop; nop; rur.fsr a2 }
# CHECK: 678: 2f 45 43 50 08 4c 51 32 { nop; nop; nop; rur.fsr a2 }
        { nop; nop; nop; ivp_cvtf32f16 v2,v0 }
# CHECK: 680: 2f 45 80 e0 20 17 50 32 { nop; nop; nop; ivp_cvtf32f16 v2, v0 }
        { addi a4,a0,24; nop; nop; ivp_dextrprn_2x32 pr12,v2,v0,1,6 }
# CHECK: 688: 4f 80 a0 80 11 c3 20 21 { addi a4, a0, 24; nop; nop; ivp_dextrprn_2x32 pr12, v2, v0, 1, 6 }
        { nop; nop; nop; rur.fcr a3 }
# CHECK: 690: 2f 45 43 70 00 4c 51 32 { nop; nop; nop; rur.fcr a3 }
        { nop; nop; nop; rur.fsr a4 }
# CHECK: 698: 2f 45 43 90 08 4c 51 32 { nop; nop; nop; rur.fsr a4 }
        { nop; nop; nop; ivp_nsaunx16 v10,v1 }
# CHECK: 6a0: 2f 45 80 04 08 4d 51 32 { nop; nop; nop; ivp_nsaunx16 v10, v1 }
        { nop; nop; nop; ivp_raddnx16 v3,v2 }
# CHECK: 6a8: 2f 45 c2 e0 20 10 50 32 { nop; nop; nop; ivp_raddnx16 v3, v2 }
        { nop; nop; nop; ivp_selnx16 v3,v1,v2,v4 }
# CHECK: 6b0: 2f 45 44 20 30 d2 50 22 { nop; nop; nop; ivp_selnx16 v3, v1, v2, v4 }
