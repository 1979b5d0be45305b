// The vendor's selectors for N0, N1 and N2.

let TargetSlot = N1_S0 in {
  def : Exact<NOP, 0x940325, SAMPLED>;
  let Windows = ["6-4?", "3-0", "12-8", "16-13?"] in
    def : Partial<IVP_GATHERAN_2X32T, 0x7c0000, SAMPLED>;
}

let TargetSlot = N1_S1 in {
  def : Exact<NOP, 0x000000, SAMPLED>;
}

let TargetSlot = N1_S2 in {
  def : Exact<NOP, 0x2e0028d, SAMPLED>;
  let Windows = ["3-2", "20-19"] in
    def : Exact<IVP_MOVWW, 0x2e00280, SAMPLED>;
  let Windows = ["3-2", "6-4 1-0"] in
    def : Exact<IVP_CVT48U64, 0x2f00600, SAMPLED>;
  let Windows = ["14-10", "18-15?", "5-4 1-0"] in
    def : Partial<IVP_INJBINX16, 0x2080208, SAMPLED>;
  let Windows = ["3-2", "14-10", "6-4 1-0"] in {
    def : Exact<IVP_CVT24U2NX16, 0x2c00300, SAMPLED>;
    def : Exact<IVP_CVT24S2NX16, 0x2d80280, SAMPLED>;
    def : Exact<IVP_CVT48SNX32, 0x2d80300, SAMPLED>;
    def : Exact<IVP_CVT96UN_2X64, 0x2d80380, SAMPLED>;
    def : Exact<IVP_CVTG48N_2X32H, 0x2e00200, SAMPLED>;
  }
  let Windows = ["9-7 3-2", "14-10", "6-4 1-0"] in {
    def : Exact<ADD_S, 0xcd8000, SAMPLED>;
    def : Exact<DIVN_S, 0xce0000, SAMPLED>;
    def : Exact<IVP_ADDN_2XF32, 0xce8000, SAMPLED>;
    def : Exact<IVP_DIVNN_2XF32, 0xcf0000, SAMPLED>;
    def : Exact<IVP_MULANN_2XF32, 0xcf8000, SAMPLED>;
    def : Exact<IVP_MULAN_2XF32, 0xd00000, SAMPLED>;
    def : Exact<IVP_MULSONEN_2XF32, 0xd10000, SAMPLED>;
    def : Exact<MADDN_S, 0xd18000, SAMPLED>;
    def : Exact<MULSONE_S, 0xd28000, SAMPLED>;
    def : Exact<DIVN_H, 0xd38000, SAMPLED>;
    def : Exact<IVP_DIVNNXF16, 0xd40000, SAMPLED>;
    def : Exact<IVP_MULANXF16, 0xd48000, SAMPLED>;
    def : Exact<IVP_MULSONENXF16, 0xd58000, SAMPLED>;
    def : Exact<MADDN_H, 0xd60000, SAMPLED>;
    def : Exact<MULSONE_H, 0xd70000, SAMPLED>;
    def : Exact<IVP_MULN_2XF32, 0xd80000, SAMPLED>;
    def : Exact<IVP_MULSN_2XF32, 0xd88000, SAMPLED>;
    def : Exact<IVP_SUBN_2XF32, 0xd90000, SAMPLED>;
    def : Exact<MADD_S, 0xd98000, SAMPLED>;
    def : Exact<MSUB_S, 0xda0000, SAMPLED>;
    def : Exact<MUL_S, 0xda8000, SAMPLED>;
    def : Exact<ADD_H, 0xdb0000, SAMPLED>;
    def : Exact<IVP_ADDNXF16, 0xdb8000, CONFIRMED>;
    def : Exact<IVP_MULNXF16, 0xdc8000, SAMPLED>;
    def : Exact<IVP_MULSNXF16, 0xdd0000, SAMPLED>;
    def : Exact<IVP_SUBNXF16, 0xdd8000, SAMPLED>;
    def : Exact<MADD_H, 0xde0000, SAMPLED>;
  }
  let Windows = ["9-7 3-2", "14-10", "6-4 1-0", "18-15"] in {
    def : Exact<IVP_ADDN_2XF32T, 0x400000, SAMPLED>;
    def : Exact<IVP_ADDNXF16T, 0x880000, SAMPLED>;
  }
}

let TargetSlot = N2_S0 in {
  def : Exact<NOP, 0x11884c25, SAMPLED>;
  let Windows = ["14-10", "4-0"] in
    def : Exact<IVP_MOVVV, 0x118a0040, SAMPLED>;
  let Windows = ["3-0", "13-10 4"] in
    def : Exact<IVP_SCATTERINCNX16, 0x118a0060, SAMPLED>;
  let Windows = ["3-0", "18-4?"] in {
    def : Partial<LOOPGTZ_W15, 0x10480000, SAMPLED>;
    def : Partial<LOOPNEZ_W15, 0x10500000, SAMPLED>;
    def : Partial<LOOP_W15, 0x10580000, SAMPLED>;
  }
  let Windows = ["3-0", "26-12?"] in
    def : Partial<BEQZ_W15, 0x8000060, SAMPLED>;
  let Windows = ["9-8 5?", "13-10 4"] in
    def : Partial<IVP_MOVGATHERD, 0x11818040, SAMPLED>;
  let Windows = ["12-8", "3-0", "18-15 7-4?"] in {
    def : Partial<IVP_LV2NX8_I, 0x11200000, SAMPLED>;
    def : Partial<IVP_LVN_2X16S_I, 0x11206000, SAMPLED>;
  }
  let Windows = ["12-8", "3-0", "7-4"] in
    def : Exact<IVP_SV2NX8_IP, 0x117d2000, SAMPLED>;
  let Windows = ["13-10", "9-5", "4-0"] in {
    def : Exact<IVP_EQNX16, 0x11674000, SAMPLED>;
    def : Exact<IVP_LENX16, 0x11688000, SAMPLED>;
    def : Exact<IVP_LTNX16, 0x116b8000, SAMPLED>;
    def : Exact<IVP_LTUNX16, 0x116d0000, SAMPLED>;
    def : Exact<IVP_NEQNX16, 0x116e8000, SAMPLED>;
  }
  let Windows = ["14-10", "4-0", "5?"] in
    def : Partial<IVP_SHFL2NX8I_S0, 0x118a0000, SAMPLED>;
  let Windows = ["16-15", "3-0", "11-4?"] in
    def : Partial<IVP_LALIGN_I, 0x11880000, SAMPLED>;
  let Windows = ["9-5", "3-0", "13-10 4"] in {
    def : Exact<IVP_SCATTER2NX8_H, 0x11660000, CONFIRMED>;
    def : Exact<IVP_SCATTERN_2X32, 0x11664000, CONFIRMED>;
    def : Exact<IVP_SCATTER2NX8_L, 0x11668000, CONFIRMED>;
    def : Exact<IVP_SCATTERNX16, 0x11670000, CONFIRMED>;
    def : Exact<IVP_SCATTERNX8U, 0x11678000, CONFIRMED>;
  }
  let Windows = ["9-8 5?", "3-0", "13-10 4"] in {
    def : Partial<IVP_GATHERANX16, 0x11800040, SAMPLED>;
    def : Partial<IVP_GATHERANX8U, 0x11808040, SAMPLED>;
    def : Partial<IVP_GATHERAN_2X32, 0x11810040, SAMPLED>;
  }
  let Windows = ["14-10", "9-5", "4-0", "19-15?"] in
    def : Partial<IVP_SEL2NX8I_S0, 0x10100000, CONFIRMED>;
  let Windows = ["9-5", "3-0", "13-10 4", "18-15"] in
    def : Exact<IVP_SCATTERNX16T, 0x10a80000, SAMPLED>;
  let Windows = ["9-8 5?", "3-0", "13-10 4", "18-15"] in
    def : Partial<IVP_GATHERANX16T, 0x11500000, SAMPLED>;
}

let TargetSlot = N2_S1 in {
  def : Exact<NOP, 0x298904, CONFIRMED>;
  let Windows = ["12-8"] in
    def : Exact<IVP_MOVVFS, 0x2a6028, SAMPLED>;
  let Windows = ["11-8", "3-0"] in
    def : Exact<IVP_EXTRACTBL, 0x2a4080, SAMPLED>;
  let Windows = ["12-8", "1-0?"] in {
    def : Partial<IVP_PACKLNX48, 0x2a6014, SAMPLED>;
    def : Partial<IVP_PACKPNX48, 0x2a6020, SAMPLED>;
    def : Partial<IVP_PACKQNX48, 0x2a6024, SAMPLED>;
  }
  let Windows = ["12-8", "2-0"] in {
    def : Exact<IVP_GATHERD2NX8_L, 0x2a40d8, SAMPLED>;
    def : Exact<IVP_GATHERDNX16, 0x2a40e0, SAMPLED>;
    def : Exact<IVP_GATHERDNX8S, 0x2a40f0, SAMPLED>;
  }
  let Windows = ["12-8", "6-0?"] in {
    def : Partial<IVP_MOVVINT8, 0x290080, SAMPLED>;
    def : Partial<IVP_MOVVINX16, 0x2a4000, SAMPLED>;
  }
  let Windows = ["12-8", "7-4"] in {
    def : Exact<IVP_MOVVA16, 0x2a2006, SAMPLED>;
    def : Exact<IVP_MOVVA32, 0x2a2007, SAMPLED>;
    def : Exact<IVP_MOVVA8, 0x2a2008, SAMPLED>;
  }
  let Windows = ["11-8", "3-0", "13-12 7-4"] in
    def : Exact<IVP_LB2N_I, 0x218000, SAMPLED>;
  let Windows = ["12-8", "1-0?", "7-4"] in {
    def : Partial<IVP_PACKVRNRNX48, 0x294008, SAMPLED>;
    def : Partial<IVP_PACKVRNX48, 0x296008, SAMPLED>;
  }
  let Windows = ["14-13", "3-0", "12-9 7-4?"] in
    def : Partial<IVP_LALIGN_I, 0x298000, SAMPLED>;
}

let TargetSlot = N0_S0 in {
  def : Exact<NOP, 0x4a0425, SAMPLED>;
  let Windows = ["7-4?", "19-8 3-0?"] in
    def : Partial<CONST16, 0x000000, DECODED>;
  let Windows = ["11-8", "3-0", "7-4"] in
    def : Exact<QUOS, 0x471000, PUBLISHED>;
  let Windows = ["7-4", "3-0", "15-8"] in
    def : Exact<ADDI, 0x240000, CONFIRMED>;
}

let TargetSlot = N0_S1 in {
  def : Exact<NOP, 0x000000, CONFIRMED>;
}

let TargetSlot = N0_S2 in {
  def : Exact<NOP, 0x000000, SAMPLED>;
}

let TargetSlot = N0_S3 in {
  let Windows = ["7-4"] in {
    def : Exact<RUR_FCR, 0x6a600e02, SAMPLED>;
    def : Exact<RUR_FSR, 0x6a600e03, SAMPLED>;
  }
  let Windows = ["7-4 0"] in
    def : Exact<IVP_MOVFSV, 0x6a600e00, SAMPLED>;
  let Windows = ["7-4", "13-10"] in
    def : Exact<IVP_MOVPRPR, 0x6a60010d, SAMPLED>;
  let Windows = ["7-4", "14-10"] in {
    def : Exact<IVP_MOVAV16, 0x6a600101, SAMPLED>;
    def : Exact<IVP_MOVAV32, 0x6a600103, SAMPLED>;
    def : Exact<IVP_MOVAV8, 0x6a600105, SAMPLED>;
    def : Exact<IVP_MOVAVU8, 0x6a600109, SAMPLED>;
  }
  let Windows = ["7-4", "3-0?"] in
    def : Partial<IVP_MOVPRA32, 0x6a600a00, SAMPLED>;
  let Windows = ["9-8 3-1", "13-10"] in
    def : Exact<IVP_MOVVPR, 0x62c88061, SAMPLED>;
  let Windows = ["9-8 3-1", "14-10"] in {
    def : Exact<IVP_RADDNX16, 0x60810070, SAMPLED>;
    def : Exact<IVP_CVTF32F16, 0x60b90070, SAMPLED>;
    def : Exact<IVP_FIROUNDN_2XF32, 0x62888071, PUBLISHED>;
    def : Exact<FICEIL_H, 0x62908071, SAMPLED>;
    def : Exact<FITRUNC_H, 0x62a08071, SAMPLED>;
    def : Exact<IVP_FICEILNXF16, 0x62a88061, SAMPLED>;
    def : Exact<IVP_FIFLOORNXF16, 0x62a88071, SAMPLED>;
    def : Exact<IVP_FIRINTNXF16, 0x62b08061, SAMPLED>;
    def : Exact<IVP_FIROUNDNXF16, 0x62b08071, SAMPLED>;
    def : Exact<IVP_FITRUNCNXF16, 0x62b88061, SAMPLED>;
    def : Exact<IVP_RECIPQLIN_2XF32_0, 0x62b88071, SAMPLED>;
    def : Exact<RECIPQLI_S, 0x62c08071, SAMPLED>;
  }
  let Windows = ["9-8 3-1", "7-4 0"] in {
    def : Exact<IVP_NSAUNX16, 0x6a680000, SAMPLED>;
    def : Exact<IVP_RECIP0NXF16, 0x6a682000, CONFIRMED>;
    def : Exact<IVP_RSQRT0NXF16, 0x6a682400, SAMPLED>;
    def : Exact<RECIP0_H, 0x6a683c00, SAMPLED>;
    def : Exact<IVP_RECIP0N_2XF32, 0x6a685c00, PUBLISHED>;
    def : Exact<RECIP0_S, 0x6a687400, SAMPLED>;
    def : Exact<IVP_ABSNX16, 0x7434cc00, SAMPLED>;
    def : Exact<IVP_NEGNX16, 0x743bd800, SAMPLED>;
    def : Exact<IVP_NOT2NX8, 0x743bec00, SAMPLED>;
    def : Exact<IVP_NSANX16, 0x743bf800, SAMPLED>;
    def : Exact<IVP_NSAN_2X32, 0x743bfc00, SAMPLED>;
  }
  let Windows = ["19-15", "7-4", "28-25"] in {
    def : Exact<IVP_SQZ2N, 0x61000000, SAMPLED>;
    def : Exact<IVP_SQZN, 0x61000002, SAMPLED>;
    def : Exact<IVP_UNSQZN, 0x61000008, SAMPLED>;
  }
  let Windows = ["19-15", "7-4 0", "14-10"] in
    def : Exact<IVP_SHFLNX16, 0x6680020a, SAMPLED>;
  let Windows = ["7-4", "14-10", "15 22-19 0?"] in {
    def : Partial<IVP_EXTR2NX8, 0x68800000, SAMPLED>;
    def : Partial<IVP_EXTRPR2NX8, 0x68800002, SAMPLED>;
  }
  let Windows = ["7-4", "14-10", "21-19 0?"] in {
    def : Partial<IVP_EXTRN_2X32, 0x66c00208, SAMPLED>;
    def : Partial<IVP_EXTRPRN_2X32, 0x66c0020a, SAMPLED>;
  }
  let Windows = ["7-4", "14-10", "22-19 0?"] in {
    def : Partial<IVP_EXTRNX16, 0x6a80030c, SAMPLED>;
    def : Partial<IVP_EXTRPRNX16, 0x6a80030e, SAMPLED>;
  }
  let Windows = ["7-4", "14-10", "3-1?"] in
    def : Partial<IVP_EXTRPR64N_4X64, 0x6a600100, SAMPLED>;
  let Windows = ["9-8 3-1", "14-10", "18-15"] in {
    def : Exact<IVP_FITRUNCNXF16T, 0x60a80031, SAMPLED>;
    def : Exact<IVP_RECIPQLIN_2XF32T_0, 0x60b00021, SAMPLED>;
  }
  let Windows = ["9-8 3-1", "14-10", "21-19 0?"] in
    def : Partial<IVP_REPN_2X32, 0x60810040, SAMPLED>;
  let Windows = ["9-8 3-1", "14-10", "22-19 0?"] in
    def : Partial<IVP_REPNX16, 0x60800060, SAMPLED>;
  let Windows = ["9-8 3-1", "14-10", "4 22-19 0?"] in
    def : Partial<IVP_REP2NX8, 0x60800040, SAMPLED>;
  let Windows = ["9-8 3-1", "14-10", "7-4"] in {
    def : Exact<FLOAT16_H, 0x68600000, SAMPLED>;
    def : Exact<IVP_FLOAT16NX16, 0x68600001, SAMPLED>;
    def : Exact<IVP_UFLOAT16NX16, 0x68680000, SAMPLED>;
    def : Exact<UFLOAT16_H, 0x68680001, SAMPLED>;
  }
  let Windows = ["9-8 3-1", "14-10", "7-4 0"] in {
    def : Exact<IVP_ADDSNX16, 0x60500000, SAMPLED>;
    def : Exact<IVP_AND2NX8, 0x60580000, SAMPLED>;
    def : Exact<IVP_ADD2NX8, 0x6a480000, SAMPLED>;
    def : Exact<IVP_ADDNX16, 0x6c480000, CONFIRMED>;
    def : Exact<IVP_MAXNX16, 0x6c580000, SAMPLED>;
    def : Exact<IVP_ADDN_2X32, 0x6e480000, SAMPLED>;
    def : Exact<IVP_MAXUNX16, 0x72390000, SAMPLED>;
    def : Exact<IVP_MINNX16, 0x723b8000, SAMPLED>;
    def : Exact<IVP_MINUNX16, 0x723e0000, SAMPLED>;
    def : Exact<IVP_XOR2NX8, 0x76318000, SAMPLED>;
    def : Exact<IVP_OR2NX8, 0x76380000, SAMPLED>;
    def : Exact<IVP_SUBNX16, 0x76388000, SAMPLED>;
  }
  let Windows = ["9-8 3-1", "7-4 0", "12-10"] in {
    def : Exact<IVP_ROTRI2NX8, 0x743ac000, SAMPLED>;
    def : Exact<IVP_SLLI2NX8, 0x743ae000, SAMPLED>;
  }
  let Windows = ["9-8 3-1", "7-4 0", "13-10"] in {
    def : Exact<IVP_ROTRINX16, 0x66700000, SAMPLED>;
    def : Exact<IVP_SLLINX16, 0x66704000, SAMPLED>;
    def : Exact<IVP_SRAINX16, 0x66784000, SAMPLED>;
    def : Exact<IVP_SRLINX16, 0x74384000, SAMPLED>;
  }
  let Windows = ["9-8 3-1", "7-4 0", "14-10"] in {
    def : Exact<IVP_ROTRNX16, 0x76340000, SAMPLED>;
    def : Exact<IVP_SLLIN_2X32, 0x76350000, SAMPLED>;
    def : Exact<IVP_SLLN_2X32, 0x76358000, SAMPLED>;
    def : Exact<IVP_SRLNX16, 0x76378000, SAMPLED>;
    def : Exact<IVP_SLLNX16, 0x763d0000, SAMPLED>;
    def : Exact<IVP_SRANX16, 0x763e8000, SAMPLED>;
  }
  let Windows = ["19-15", "9-8 3-1", "7-4 0", "14-10"] in
    def : Exact<IVP_SELNX16, 0x46900000, SAMPLED>;
  let Windows = ["19-15", "9-8 3-1", "7-4 0", "21-20 14-10"] in
    def : Exact<IVP_SEL2NX8I, 0x46400000, SAMPLED>;
  let Windows = ["9-8 3-1", "14-10", "22-19 0?", "18-15"] in
    def : Partial<IVP_REPNX16T, 0x60800010, SAMPLED>;
  let Windows = ["19-15", "9-8 3-1", "7-4 0", "14-10", "28-25"] in
    def : Exact<IVP_SELNX16T, 0x60100000, SAMPLED>;
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "11-10"] in
    def : Exact<IVP_DSEL2NX8I_H, 0x44004000, SAMPLED>;
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "14-10"] in
    def : Exact<IVP_DSELNX16, 0x40000000, SAMPLED>;
  let Windows = ["7-4", "9-8 3-1", "14-10?", "18-15?", "21-19 0?"] in
    def : Partial<IVP_DEXTRPRN_2X32, 0x46000000, SAMPLED>;
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "14-10", "28-25"] in
    def : Partial<IVP_DSELNX16T, 0x000000, DECODED>;
}
