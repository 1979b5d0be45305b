// The vendor's selectors for slots 0 to 2 of F0.

let TargetSlot = F0_S0 in {
  def : Exact<NOP, 0x11060425, SAMPLED>;
  let Windows = ["14 8?"] in
    def : Partial<IVP_ZALIGN, 0x11060424, PUBLISHED>;
  let Windows = ["11-8", "7-4"] in
    def : Guessed<ABS, 0x10dd8003, PUBLISHED>;
  let Windows = ["13-9?", "8-4?"] in
    def : Guessed<IVP_MOVVV, 0x10dc4002, PUBLISHED>;
  let Windows = ["14 8?", "1-0"] in
    def : Partial<IVP_MALIGN, 0x11060420, PUBLISHED>;
  let Windows = ["14 8?", "3-0"] in
    def : Partial<IVP_SAPOS_FP, 0x11060600, PUBLISHED>;
  let Windows = ["14 8?", "3-0?"] in
    def : Partial<IVP_LA_PP, 0x11060400, PUBLISHED>;
  let Windows = ["3-0?", "13-9?"] in
    def : Guessed<IVP_SCATTERINCNX16, 0x10f88180, PUBLISHED>;
  let Windows = ["7-4?", "3-0?"] in
    def : Partial<IVP_MOVPRA32, 0x11040600, PUBLISHED>;
  let Windows = ["11-8", "3-0", "7-4"] in {
    def : Guessed<MAX, 0x10f65000, PUBLISHED>;
    def : Guessed<MIN, 0x10f67000, PUBLISHED>;
  }
  let Windows = ["13-9?", "14 8?", "3-0?"] in {
    def : Partial<IVP_LA2NX8_IP, 0x10fa0080, PUBLISHED>;
    def : Partial<IVP_SA2NX8_IP, 0x10fa00d0, PUBLISHED>;
    def : Partial<IVP_SANX8S_IP, 0x10fa00e0, PUBLISHED>;
    def : Partial<IVP_SANX8U_IP, 0x10fa00f0, PUBLISHED>;
    def : Guessed<IVP_SAN_2X16S_IP, 0x10fa8080, PUBLISHED>;
    def : Guessed<IVP_SAN_2X16U_IP, 0x10fa8090, PUBLISHED>;
  }
  let Windows = ["13-9?", "3-0?", "14 8-4?"] in {
    def : Guessed<IVP_SS2NX8_I, 0x10e30000, PUBLISHED>;
    def : Guessed<IVP_SSNX16_I, 0x10e38000, PUBLISHED>;
    def : Partial<IVP_SSNX8S_I, 0x10e40000, PUBLISHED>;
  }
  let Windows = ["13-9?", "3-0?", "16-14 8-4?"] in {
    def : Partial<IVP_LVNX8S_I, 0x10900000, PUBLISHED>;
    def : Partial<IVP_LVN_2X16S_I, 0x10940000, PUBLISHED>;
    def : Partial<IVP_SSN_16X256_I, 0x10980000, PUBLISHED>;
    def : Partial<IVP_SSN_2X32_I, 0x109a0000, PUBLISHED>;
    def : Partial<IVP_SSN_4X64_I, 0x109c0000, PUBLISHED>;
    def : Partial<IVP_SSN_8X128_I, 0x109e0000, PUBLISHED>;
    def : Partial<IVP_SV2NX8_I, 0x10a20000, PUBLISHED>;
    def : Partial<IVP_SVNX8S_I, 0x10a60000, PUBLISHED>;
    def : Partial<IVP_SVNX8U_I, 0x10aa0000, PUBLISHED>;
    def : Partial<IVP_SVN_2X16S_I, 0x10ae0000, PUBLISHED>;
    def : Partial<IVP_SVN_2X16U_I, 0x10b20000, PUBLISHED>;
  }
  let Windows = ["13-9?", "3-0?", "7-4"] in
    def : Guessed<IVP_SV2NX8_IP, 0x10f44100, PUBLISHED>;
  let Windows = ["13-9?", "3-0?", "7-4?"] in {
    def : Guessed<IVP_LVNX8S_X, 0x10ed0000, PUBLISHED>;
    def : Guessed<IVP_LVNX8S_XP, 0x10ed0100, PUBLISHED>;
    def : Partial<IVP_SV2NX8_X, 0x10f00000, PUBLISHED>;
    def : Partial<IVP_SV2NX8_XP, 0x10f00100, PUBLISHED>;
    def : Guessed<IVP_LVNX8S_IP, 0x10f2c100, PUBLISHED>;
  }
  let Windows = ["14 8?", "3-0?", "15 13-11 7-4?"] in {
    def : Partial<IVP_LALIGN_I, 0x11000000, PUBLISHED>;
    def : Partial<IVP_SALIGN_I, 0x11000200, PUBLISHED>;
  }
  let Windows = ["14 8?", "3-0?", "7-4?"] in {
    def : Partial<IVP_LA_PPXU, 0x11000400, PUBLISHED>;
    def : Partial<IVP_SAPOS_FPXP, 0x11000600, PUBLISHED>;
    def : Partial<IVP_LALIGN_IP, 0x11020400, PUBLISHED>;
    def : Partial<IVP_SALIGN_IP, 0x11020600, PUBLISHED>;
  }
  let Windows = ["16-13?", "3-0?", "11-8 5-4?"] in
    def : Partial<IVP_SB2N_I, 0x10c60080, PUBLISHED>;
  let Windows = ["16-13?", "3-0?", "12-8 4?"] in
    def : Partial<IVP_SBN_I, 0x10c600c0, PUBLISHED>;
  let Windows = ["3-0", "7-4", "26-12?"] in
    def : Partial<BNONE_W15, 0x000f00, DECODED>;
  let Windows = ["3-0?", "12-8?", "16-13?"] in
    def : Partial<IVP_SCATTERINCNX16T, 0x10c600e0, PUBLISHED>;
  let Windows = ["6-4", "3-0?", "13-9?"] in {
    def : Guessed<IVP_GATHERANX16, 0x10f88000, PUBLISHED>;
    def : Guessed<IVP_GATHERAN_2X32, 0x10f88080, PUBLISHED>;
    def : Guessed<IVP_GATHERANX8U, 0x10f88100, PUBLISHED>;
  }
  let Windows = ["7-4", "13-9?", "2-0?"] in
    def : Partial<IVP_EXTRPR64N_4X64, 0x10f98000, SAMPLED>;
  let Windows = ["7-4", "3-0", "15-8?"] in
    def : Partial<ADDI, 0x10b60000, PUBLISHED>;
  let Windows = ["13-9?", "14 8?", "3-0?", "7-4?"] in {
    def : Guessed<IVP_LA2NX8_XP, 0x10c30000, PUBLISHED>;
    def : Guessed<IVP_LAV2NX8_XP, 0x10c98000, PUBLISHED>;
    def : Partial<IVP_SAV2NX8_XP, 0x10cc0000, PUBLISHED>;
    def : Guessed<IVP_SAVNX8S_XP, 0x10cc8000, PUBLISHED>;
    def : Guessed<IVP_SAVNX8U_XP, 0x10cd0000, PUBLISHED>;
    def : Guessed<IVP_SAVN_2X16S_XP, 0x10cd8000, PUBLISHED>;
    def : Partial<IVP_SAVN_2X16U_XP, 0x10ce0000, PUBLISHED>;
  }
  let Windows = ["13-9?", "3-0?", "7-4?", "17-14?"] in
    def : Partial<IVP_SV2NX8T_I, 0x10200000, PUBLISHED>;
}

let TargetSlot = F0_S1 in {
  def : Exact<NOP, 0x600904, SAMPLED>;
  let Windows = ["12-8"] in {
    def : Exact<IVP_MOVVFS, 0x6020ac, PUBLISHED>;
    def : Exact<IVP_MOVVSCF, 0x6020ad, CONFIRMED>;
  }
  let Windows = ["16-13"] in {
    def : Exact<IVP_BNORFS2N, 0x4a18e0, PUBLISHED>;
    def : Exact<IVP_BORFS2N, 0x4a18e1, PUBLISHED>;
  }
  let Windows = ["11-8", "7-4"] in
    def : Exact<ABS, 0x60200a, PUBLISHED>;
  let Windows = ["12-8", "7-4"] in {
    def : Exact<IVP_MOVPA16, 0x602004, PUBLISHED>;
    def : Exact<IVP_MOVQA16, 0x602005, PUBLISHED>;
    def : Exact<IVP_MOVVA16, 0x602006, PUBLISHED>;
    def : Exact<IVP_MOVVA32, 0x602007, PUBLISHED>;
    def : Exact<IVP_MOVVA8, 0x602008, PUBLISHED>;
  }
  let Windows = ["12-8?", "6-0?"] in {
    def : Partial<IVP_MOVPINT16, 0x5c4000, PUBLISHED>;
    def : Partial<IVP_MOVVINT16, 0x5c6000, PUBLISHED>;
    def : Partial<IVP_MOVVINT8, 0x5c6080, PUBLISHED>;
    def : Partial<IVP_MOVVINX16, 0x622000, PUBLISHED>;
  }
  let Windows = ["16-13", "3-0"] in {
    def : Exact<IVP_MB, 0x4a0fe0, PUBLISHED>;
    def : Exact<IVP_NOTB, 0x4a10e0, PUBLISHED>;
    def : Exact<IVP_NOTB1, 0x4a11e0, PUBLISHED>;
  }
  let Windows = ["16-13?", "3-0?"] in {
    def : Partial<IVP_LTR2N, 0x4a06e0, PUBLISHED>;
    def : Partial<IVP_LTRN, 0x4a07e0, PUBLISHED>;
    def : Partial<IVP_LTRN_2, 0x4a08e0, PUBLISHED>;
    def : Partial<IVP_LTRS2N, 0x4a09e0, PUBLISHED>;
    def : Partial<IVP_LTRSN, 0x4a0ae0, PUBLISHED>;
    def : Partial<IVP_LTRSN_2, 0x4a0be0, PUBLISHED>;
    def : Partial<IVP_MOVBA1, 0x4a0ce0, PUBLISHED>;
    def : Partial<IVP_EXTRACTBH, 0x4a0de0, PUBLISHED>;
    def : Partial<IVP_EXTRACTBL, 0x4a0ee0, PUBLISHED>;
    def : Partial<IVP_RANDB2N, 0x4a12e0, PUBLISHED>;
    def : Partial<IVP_RANDBN, 0x4a13e0, PUBLISHED>;
    def : Partial<IVP_RANDBN_2, 0x4a14e0, PUBLISHED>;
    def : Partial<IVP_RORB2N, 0x4a15e0, PUBLISHED>;
    def : Partial<IVP_RORBN, 0x4a16e0, PUBLISHED>;
    def : Partial<IVP_RORBN_2, 0x4a17e0, PUBLISHED>;
  }
  let Windows = ["16-13?", "4-0?"] in
    def : Partial<IVP_LTRN_2I, 0x4a04e0, PUBLISHED>;
  let Windows = ["16-13?", "8 4-0?"] in
    def : Partial<IVP_LTRNI, 0x4a00e0, PUBLISHED>;
  let Windows = ["16-13?", "9-8 5 3-0?"] in
    def : Partial<IVP_LTR2NI, 0x4a18d0, PUBLISHED>;
  let Windows = ["11-8", "3-0", "7-4"] in
    def : Exact<IVP_ADDMOD16U, 0x5ad000, CONFIRMED>;
  let Windows = ["12-8", "3-0", "14-13 18-17 7-4?"] in
    def : Partial<IVP_LSN_4X64_I, 0x298000, SAMPLED>;
  let Windows = ["16-13", "3-0", "11-8"] in {
    def : Exact<IVP_ANDNOTB, 0x4a00a0, PUBLISHED>;
    def : Exact<IVP_JOINB, 0x4a00b0, PUBLISHED>;
    def : Exact<IVP_ORNOTB, 0x4a00c0, PUBLISHED>;
    def : Exact<IVP_XORB, 0x4a00d0, PUBLISHED>;
    def : Exact<IVP_ANDB, 0x4a1070, PUBLISHED>;
    def : Exact<IVP_ANDNOTB1, 0x4a10a0, PUBLISHED>;
    def : Exact<IVP_ORB, 0x4a10b0, PUBLISHED>;
    def : Exact<IVP_ORNOTB1, 0x4a10c0, PUBLISHED>;
  }
  let Windows = ["16-13", "3-0", "21 18 10-8 5?"] in
    def : Partial<IVP_EXT0IB, 0x4a10d0, PUBLISHED>;
  let Windows = ["3-0?", "7-4?", "17 14-8?"] in
    def : Partial<ADDI, 0x398000, PUBLISHED>;
  let Windows = ["16-13", "12-8", "18-17?", "3-0", "7-4", "20-19?"] in
    def : Partial<IVP_LABVDCMPRS2NX8_XP, 0x000000, DECODED>;
}

let TargetSlot = F0_S2 in {
  def : Exact<NOP, 0x104f101, SAMPLED>;
  let Windows = ["5-1"] in
    def : Exact<IVP_MOVSCFV, 0x10c3081, CONFIRMED>;
  let Windows = ["15-14", "5-1"] in {
    def : Exact<IVP_CVT24U32, 0x10c3000, PUBLISHED>;
    def : Exact<IVP_CVT48SNX32L, 0x10c3001, PUBLISHED>;
    def : Exact<IVP_CVT48U64, 0x10c3040, PUBLISHED>;
    def : Exact<IVP_CVT48UNX32L, 0x10c3041, PUBLISHED>;
    def : Exact<IVP_CVT96U64, 0x10c3080, PUBLISHED>;
  }
  let Windows = ["15-14?", "20-19?"] in
    def : Partial<IVP_MOVWW, 0x1043100, PUBLISHED>;
  let Windows = ["11-8", "7-4", "17-14 3-0?"] in {
    def : Partial<ADDI, 0xc03000, PUBLISHED>;
    def : Partial<ADDI_A, 0xd03000, SAMPLED>;
  }
  let Windows = ["15-14", "11-8 0", "5-1"] in {
    def : Exact<IVP_CVT24S2NX16, 0x1042000, PUBLISHED>;
    def : Exact<IVP_CVT48SNX32, 0x1042040, PUBLISHED>;
    def : Exact<IVP_CVT96UN_2X64, 0x1042080, PUBLISHED>;
    def : Exact<IVP_CVT24U2NX16, 0x10c2000, PUBLISHED>;
    def : Exact<IVP_CVT48UNX32, 0x10c2040, PUBLISHED>;
    def : Exact<IVP_CVTG48N_2X32H, 0x10c2080, PUBLISHED>;
    def : Exact<IVP_CVT24UNX32H, 0x1142000, PUBLISHED>;
    def : Exact<IVP_CVT48UN_2X64H, 0x1142040, PUBLISHED>;
    def : Exact<IVP_CVTG48N_2X32L, 0x1142080, PUBLISHED>;
    def : Exact<IVP_CVT24UNX32L, 0x11c2000, PUBLISHED>;
    def : Exact<IVP_CVT48UN_2X64L, 0x11c2040, PUBLISHED>;
  }
  let Windows = ["20-19", "11-8 0", "5-1"] in {
    def : Exact<IVP_MUL2NX8, 0xc57000, PUBLISHED>;
    def : Exact<IVP_MULA2NX8, 0xc57040, PUBLISHED>;
    def : Exact<IVP_MULANX16, 0xc570c0, PUBLISHED>;
    def : Exact<IVP_MULANX16C, 0xc5b000, PUBLISHED>;
    def : Exact<IVP_MULANX16J, 0xc5b040, PUBLISHED>;
    def : Exact<IVP_MULAN_2X16X32_0, 0xc5b080, PUBLISHED>;
    def : Exact<IVP_MULUS2NX8, 0xc6b080, PUBLISHED>;
    def : Exact<IVP_MULUSA2NX8, 0xc6b0c0, PUBLISHED>;
    def : Exact<IVP_MULUSANX16, 0xc6f040, PUBLISHED>;
    def : Exact<IVP_MULUSNX16, 0xc73080, PUBLISHED>;
    def : Exact<IVP_MULUU2NX8, 0xc7f000, PUBLISHED>;
    def : Exact<IVP_MULUUA2NX8, 0xc7f040, PUBLISHED>;
    def : Exact<IVP_MULUUANX16, 0xc7f0c0, PUBLISHED>;
    def : Exact<IVP_MULNX16, 0x1003040, CONFIRMED>;
    def : Exact<IVP_MULNX16C, 0x1007040, PUBLISHED>;
    def : Exact<IVP_MULUUNX16, 0x10070c0, PUBLISHED>;
    def : Exact<IVP_MULNX16J, 0x100b040, PUBLISHED>;
    def : Exact<IVP_MULN_2X16X32_0, 0x100f040, PUBLISHED>;
    def : Exact<IVP_MULS2NX8, 0x101f040, PUBLISHED>;
    def : Exact<IVP_MULSNX16, 0x1027040, PUBLISHED>;
  }
  let Windows = ["20-19", "11-8 0", "5-1", "18-15?"] in {
    def : Partial<IVP_MUL4TAN16XR16, 0xc00040, PUBLISHED>;
    def : Partial<IVP_MUL4TN16XR16, 0xc00080, PUBLISHED>;
    def : Partial<IVP_MULPAN16XR16, 0xc01000, PUBLISHED>;
  }
}
