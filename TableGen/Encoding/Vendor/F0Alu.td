// The vendor's selectors for slot 3 of F0.

let TargetSlot = F0_S3 in {
  def : Exact<NOP, 0x6498de04, SAMPLED>;
  let Windows = ["7-4 0"] in
    def : Exact<IVP_MOVFSV, 0x6498de00, PUBLISHED>;
  let Windows = ["7-4?"] in {
    def : Partial<RUR_FCR, 0x6498de02, PUBLISHED>;
    def : Partial<RUR_FSR, 0x6498de03, PUBLISHED>;
  }
  let Windows = ["14-10?", "7-4 0"] in {
    def : Partial<IVP_NSANX16, 0x808f8304, PUBLISHED>;
    def : Partial<IVP_NSAN_2X32, 0x808f8306, PUBLISHED>;
    def : Partial<IVP_NSAUNX16, 0x809f8304, PUBLISHED>;
    def : Partial<IVP_NSAUN_2X32, 0x809f8306, PUBLISHED>;
    def : Partial<IVP_RECIP0NXF16, 0x80df8304, PUBLISHED>;
    def : Partial<IVP_RECIP0N_2XF32, 0x868f8102, PUBLISHED>;
  }
  let Windows = ["14-10?", "9-8 3-1"] in {
    def : Partial<IVP_RECIPQLIN_2XF32_1, 0x84828040, PUBLISHED>;
    def : Partial<RECIPQLI_S, 0x84828050, PUBLISHED>;
    def : Partial<IVP_RECIPQLIN_2XF32_0, 0x84fa0070, PUBLISHED>;
  }
  let Windows = ["14-10?", "9-8 3-1?"] in {
    def : Partial<IVP_RMINNUMN_2XF32, 0x84820060, PUBLISHED>;
    def : Partial<IVP_RMINNX16, 0x84820070, PUBLISHED>;
    def : Partial<IVP_RMINN_2X32, 0x848a0060, PUBLISHED>;
    def : Partial<IVP_RMINU2NX8, 0x848a0070, PUBLISHED>;
    def : Partial<IVP_RMINUNX16, 0x84920060, PUBLISHED>;
    def : Partial<IVP_FIROUNDN_2XF32, 0x84ca0070, PUBLISHED>;
  }
  let Windows = ["19-15?", "13-10?"] in
    def : Partial<IVP_MOVVPR, 0x85000010, PUBLISHED>;
  let Windows = ["7-4?", "13-10?"] in
    def : Partial<IVP_MOVPRPR, 0x82ba820a, PUBLISHED>;
  let Windows = ["7-4?", "14-10?"] in {
    def : Partial<IVP_MOVAV16, 0x82b9020a, PUBLISHED>;
    def : Partial<IVP_MOVAV32, 0x82b9020b, PUBLISHED>;
    def : Partial<IVP_MOVAV8, 0x82b9820a, PUBLISHED>;
    def : Partial<IVP_MOVAVU16, 0x82b9820b, PUBLISHED>;
    def : Partial<IVP_MOVAVU8, 0x82ba020a, PUBLISHED>;
  }
  let Windows = ["7-4?", "22-19?"] in
    def : Partial<IVP_MOVAB1, 0x64815000, PUBLISHED>;
  let Windows = ["7-4?", "3-0?"] in
    def : Partial<MOV_N, 0x6498d800, PUBLISHED>;
  let Windows = ["9-8 3-1", "7-4 0"] in {
    def : Exact<IVP_NEG2NX8, 0x6488d400, PUBLISHED>;
    def : Exact<IVP_NEGNX16, 0x6488d800, PUBLISHED>;
    def : Exact<IVP_NEGN_2X32, 0x6490d000, PUBLISHED>;
    def : Exact<IVP_NEGSNX16, 0x6490d800, PUBLISHED>;
    def : Exact<IVP_NOT2NX8, 0x6490dc00, PUBLISHED>;
    def : Exact<IVP_ABS2NX8, 0x64c05c00, PUBLISHED>;
    def : Exact<IVP_ABSNX16, 0x64c85c00, PUBLISHED>;
    def : Exact<IVP_ABSN_2X32, 0x64d85c00, PUBLISHED>;
    def : Exact<IVP_ABSSNX16, 0x64e85c00, PUBLISHED>;
  }
  let Windows = ["9-8 3-1?", "18 13-10?"] in
    def : Partial<IVP_RADDUNX16, 0x869280f1, PUBLISHED>;
  let Windows = ["9-8 3-1?", "19 13-10?"] in {
    def : Partial<IVP_RADD2NX8, 0x869000f1, PUBLISHED>;
    def : Partial<IVP_RADDNX16, 0x869080f1, PUBLISHED>;
    def : Partial<IVP_RADDN_2X32, 0x869100f1, PUBLISHED>;
    def : Partial<IVP_RADDSNX16, 0x869180f1, PUBLISHED>;
    def : Partial<IVP_RADDU2NX8, 0x869200f1, PUBLISHED>;
    def : Partial<IVP_RMAX2NX8, 0x869300f1, PUBLISHED>;
    def : Partial<IVP_RMAXNUMNXF16, 0x869380f1, PUBLISHED>;
    def : Partial<IVP_RMAXNUMN_2XF32, 0x869400f1, PUBLISHED>;
    def : Partial<IVP_RMAXNX16, 0x869480f1, PUBLISHED>;
    def : Partial<IVP_RMAXN_2X32, 0x869500f1, PUBLISHED>;
    def : Partial<IVP_RMAXU2NX8, 0x869580f1, PUBLISHED>;
    def : Partial<IVP_RMAXUNX16, 0x869600f1, PUBLISHED>;
    def : Partial<IVP_RMIN2NX8, 0x869700f1, PUBLISHED>;
    def : Partial<IVP_RMINNUMNXF16, 0x869780f1, PUBLISHED>;
  }
  let Windows = ["9-8 3-1?", "7-4 0?"] in
    def : Partial<IVP_MOVVV, 0x6488d000, PUBLISHED>;
  let Windows = ["14-10", "9-8 3-1", "7-4 0"] in {
    def : Exact<IVP_MULANNXF16, 0x80860000, PUBLISHED>;
    def : Exact<MADD_H, 0x80868000, PUBLISHED>;
    def : Exact<IVP_MULANN_2XF32, 0x808e0000, PUBLISHED>;
    def : Exact<MADD_S, 0x808e8000, PUBLISHED>;
    def : Exact<IVP_MULANXF16, 0x80960000, PUBLISHED>;
    def : Exact<MSUBN_H, 0x80968000, PUBLISHED>;
    def : Exact<IVP_MULAN_2XF32, 0x809e0000, PUBLISHED>;
    def : Exact<MSUBN_S, 0x809e8000, PUBLISHED>;
    def : Exact<IVP_MULNXF16, 0x80a60000, PUBLISHED>;
    def : Exact<MSUB_H, 0x80a68000, PUBLISHED>;
    def : Exact<IVP_MULN_2XF32, 0x80ae0000, PUBLISHED>;
    def : Exact<MSUB_S, 0x80ae8000, PUBLISHED>;
    def : Exact<IVP_MULSNNXF16, 0x80b60000, PUBLISHED>;
    def : Exact<MULSONE_H, 0x80b68000, PUBLISHED>;
    def : Exact<IVP_MULSNN_2XF32, 0x80be0000, PUBLISHED>;
    def : Exact<MULSONE_S, 0x80be8000, PUBLISHED>;
    def : Exact<IVP_MULSNXF16, 0x80c60000, PUBLISHED>;
    def : Exact<MUL_H, 0x80c68000, PUBLISHED>;
    def : Exact<IVP_MULSN_2XF32, 0x80ce0000, PUBLISHED>;
    def : Exact<MUL_S, 0x80ce8000, PUBLISHED>;
    def : Exact<IVP_MULSONENXF16, 0x80d60000, PUBLISHED>;
    def : Exact<SUB_H, 0x80d68000, PUBLISHED>;
    def : Exact<IVP_MULSONEN_2XF32, 0x80de0000, PUBLISHED>;
    def : Exact<SUB_S, 0x80de8000, PUBLISHED>;
    def : Exact<IVP_SUBNXF16, 0x80e60000, PUBLISHED>;
    def : Exact<IVP_SUBN_2XF32, 0x80ee0000, PUBLISHED>;
    def : Exact<MADDN_H, 0x80f60000, PUBLISHED>;
    def : Exact<MADDN_S, 0x80fe0000, PUBLISHED>;
    def : Exact<ADD_S, 0x86a70000, PUBLISHED>;
    def : Exact<IVP_ADDN_2XF32, 0x86a78000, PUBLISHED>;
    def : Exact<DIVN_H, 0x86af0000, PUBLISHED>;
    def : Exact<IVP_DIVNNXF16, 0x86af8000, PUBLISHED>;
    def : Exact<DIVN_S, 0x86b70000, PUBLISHED>;
    def : Exact<IVP_DIVNN_2XF32, 0x86b78000, PUBLISHED>;
    def : Exact<ADD_H, 0x86be8000, PUBLISHED>;
    def : Exact<IVP_ADDNXF16, 0x86bf0000, PUBLISHED>;
  }
  let Windows = ["14-10?", "18-15?", "8-7 3-1?"] in
    def : Partial<IVP_INJBIN_2X32, 0x86900040, PUBLISHED>;
  let Windows = ["14-10?", "19-15?", "5 3-2 0?"] in
    def : Partial<IVP_REPN_2X32, 0x81000010, PUBLISHED>;
  let Windows = ["14-10?", "7-4 0", "3-1"] in {
    def : Partial<IVP_ROTRI2NX8, 0x868c0100, PUBLISHED>;
    def : Partial<IVP_SLLI2NX8, 0x868c8100, PUBLISHED>;
    def : Partial<IVP_SRAI2NX8, 0x868d0100, PUBLISHED>;
    def : Partial<IVP_SRLI2NX8, 0x868d8100, PUBLISHED>;
  }
  let Windows = ["14-10?", "7-4 0", "8 3-1"] in {
    def : Partial<IVP_ROTRINX16, 0x868c0200, PUBLISHED>;
    def : Partial<IVP_SLLINX16, 0x868c8200, PUBLISHED>;
    def : Partial<IVP_SRAINX16, 0x868d8200, PUBLISHED>;
    def : Partial<IVP_SRLINX16, 0x868e0200, PUBLISHED>;
  }
  let Windows = ["14-10?", "7-4 0", "9-8 3-1?"] in {
    def : Partial<IVP_ROTRNX16, 0x86a30000, PUBLISHED>;
    def : Partial<IVP_SLLIN_2X32, 0x86a38000, PUBLISHED>;
    def : Partial<IVP_SRAN_2X32, 0x86a48000, PUBLISHED>;
    def : Partial<IVP_ROTRN_2X32, 0x86ab0000, PUBLISHED>;
    def : Partial<IVP_SLLNX16, 0x86ab8000, PUBLISHED>;
    def : Partial<IVP_SRLIN_2X32, 0x86ac8000, PUBLISHED>;
    def : Partial<IVP_SLLN_2X32, 0x86b38000, PUBLISHED>;
    def : Partial<IVP_SRAIN_2X32, 0x86b40000, PUBLISHED>;
    def : Partial<IVP_SRLNX16, 0x86b48000, PUBLISHED>;
    def : Partial<IVP_ROTRIN_2X32, 0x86ba8000, PUBLISHED>;
    def : Partial<IVP_SRANX16, 0x86bc0000, PUBLISHED>;
    def : Partial<IVP_SRLN_2X32, 0x86bc8000, PUBLISHED>;
  }
  let Windows = ["14-10?", "9-8 3-1", "18-15?"] in {
    def : Partial<IVP_RECIPQLIN_2XF32T_0, 0x869000c1, PUBLISHED>;
    def : Partial<IVP_RECIPQLIN_2XF32T_1, 0x869000d1, PUBLISHED>;
  }
  let Windows = ["14-10?", "9-8 3-1?", "16-15 7 4 0?"] in
    def : Partial<IVP_REPNX16, 0x86900020, PUBLISHED>;
  let Windows = ["14-10?", "9-8 3-1?", "17-15 7 4 0?"] in
    def : Partial<IVP_REP2NX8, 0x86900000, PUBLISHED>;
  let Windows = ["14-10?", "9-8 3-1?", "18-15?"] in {
    def : Partial<IVP_RADDSNX16T, 0x86900041, PUBLISHED>;
    def : Partial<IVP_RADD2NX8T, 0x86900050, PUBLISHED>;
    def : Partial<IVP_RADDNX16T, 0x86900060, PUBLISHED>;
    def : Partial<IVP_RADDUNX16T, 0x86900061, PUBLISHED>;
    def : Partial<IVP_RADDN_2X32T, 0x86900070, PUBLISHED>;
    def : Partial<IVP_RMAXNUMNXF16T, 0x86900071, PUBLISHED>;
    def : Partial<IVP_RMAXNUMN_2XF32T, 0x86980040, PUBLISHED>;
    def : Partial<IVP_RMINNUMN_2XF32T, 0x86980041, PUBLISHED>;
    def : Partial<IVP_RMAXNX16T, 0x86980050, PUBLISHED>;
    def : Partial<IVP_RMINNX16T, 0x86980051, PUBLISHED>;
    def : Partial<IVP_RMAXUNX16T, 0x86980060, PUBLISHED>;
    def : Partial<IVP_RMINUNX16T, 0x86980061, PUBLISHED>;
    def : Partial<IVP_RMINNUMNXF16T, 0x86980070, PUBLISHED>;
  }
  let Windows = ["19-15", "7-4 0", "14-10"] in {
    def : Exact<IVP_SHFL2NX8, 0x82900208, PUBLISHED>;
    def : Exact<IVP_SHFLNX16, 0x8290020a, PUBLISHED>;
    def : Exact<IVP_SHFLN_2X32, 0x8290020c, PUBLISHED>;
  }
  let Windows = ["19-15", "7-4 0", "14-10 2-1"] in
    def : Exact<IVP_SHFL2NX8I, 0x82800208, PUBLISHED>;
  let Windows = ["19-15", "7-4 0", "28-25"] in
    def : Exact<IVP_DCMPRS2NX8, 0x81000002, CONFIRMED>;
  let Windows = ["19-15?", "7-4?", "28-25?"] in {
    def : Partial<IVP_SQZ2N, 0x81000402, PUBLISHED>;
    def : Partial<IVP_SQZN, 0x81000403, PUBLISHED>;
    def : Partial<IVP_SQZN_2, 0x81000802, PUBLISHED>;
    def : Partial<IVP_UNSQZN, 0x81000803, PUBLISHED>;
    def : Partial<IVP_UNSQZ2N, 0x81000c02, PUBLISHED>;
    def : Partial<IVP_UNSQZN_2, 0x81000c03, PUBLISHED>;
  }
  let Windows = ["22-19?", "14-10", "7-4 0"] in {
    def : Partial<IVP_EQ2NX8, 0x80870000, PUBLISHED>;
    def : Partial<IVP_EQNX16, 0x80870002, PUBLISHED>;
    def : Partial<IVP_EQN_2X32, 0x80870004, PUBLISHED>;
    def : Partial<IVP_LENX16, 0x80870008, PUBLISHED>;
    def : Partial<IVP_LEUNX16, 0x8087000e, PUBLISHED>;
    def : Partial<IVP_LT2NX8, 0x80870102, PUBLISHED>;
    def : Partial<IVP_LTNX16, 0x80870104, PUBLISHED>;
    def : Partial<IVP_LTU2NX8, 0x80870108, PUBLISHED>;
    def : Partial<IVP_LTUNX16, 0x8087010a, PUBLISHED>;
    def : Partial<IVP_NEQNX16, 0x80870200, PUBLISHED>;
  }
  let Windows = ["22-19?", "14-10?", "9-8 3-1?"] in {
    def : Partial<IVP_RBMAX2NX8, 0x84800050, PUBLISHED>;
    def : Partial<IVP_RBMAXNUMNXF16, 0x84800060, PUBLISHED>;
    def : Partial<IVP_RBMAXNUMN_2XF32, 0x84800070, PUBLISHED>;
    def : Partial<IVP_RBMAXNX16, 0x84808040, PUBLISHED>;
    def : Partial<IVP_RBMAXN_2X32, 0x84808050, PUBLISHED>;
    def : Partial<IVP_RBMAXU2NX8, 0x84808060, PUBLISHED>;
    def : Partial<IVP_RBMAXUNX16, 0x84808070, PUBLISHED>;
    def : Partial<IVP_RBMAXUN_2X32, 0x84810040, PUBLISHED>;
    def : Partial<IVP_RBMIN2NX8, 0x84810050, PUBLISHED>;
    def : Partial<IVP_RBMINNUMNXF16, 0x84810060, PUBLISHED>;
    def : Partial<IVP_RBMINNUMN_2XF32, 0x84810070, PUBLISHED>;
    def : Partial<IVP_RBMINNX16, 0x84818040, PUBLISHED>;
    def : Partial<IVP_RBMINN_2X32, 0x84818050, PUBLISHED>;
    def : Partial<IVP_RBMINU2NX8, 0x84818060, PUBLISHED>;
    def : Partial<IVP_RBMINUNX16, 0x84818070, PUBLISHED>;
  }
  let Windows = ["22-19?", "9-8 3-1", "7-4 0"] in
    def : Partial<IVP_BABSNX16, 0x64805400, PUBLISHED>;
  let Windows = ["7-4?", "14-10?", "2-0?"] in
    def : Partial<IVP_EXTRPR64N_4X64, 0x868e0100, PUBLISHED>;
  let Windows = ["7-4?", "14-10?", "21-20 3 0?"] in {
    def : Partial<IVP_EXTRN_2X32, 0x80878304, PUBLISHED>;
    def : Partial<IVP_EXTRPRN_2X32, 0x80878306, PUBLISHED>;
  }
  let Windows = ["7-4?", "14-10?", "3-0?"] in {
    def : Partial<IVP_EXTRPRVRN_2X32, 0x80ee8200, PUBLISHED>;
    def : Partial<IVP_EXTRVRN_2X32, 0x80ee8300, PUBLISHED>;
  }
  let Windows = ["7-4?", "14-10?", "8 3-0?"] in {
    def : Partial<IVP_EXTRNX16, 0x80e68200, PUBLISHED>;
    def : Partial<IVP_EXTRPRNX16, 0x80ee8000, PUBLISHED>;
  }
  let Windows = ["7-4?", "14-10?", "9-8 3-0?"] in {
    def : Partial<IVP_EXTR2NX8, 0x86a60000, PUBLISHED>;
    def : Partial<IVP_EXTRPR2NX8, 0x86bf8000, PUBLISHED>;
  }
  let Windows = ["7-4?", "3-0?", "15-8?"] in
    def : Partial<ADDI, 0x86880000, PUBLISHED>;
  let Windows = ["9-8 3-1", "14-10", "7-4 0"] in {
    def : Exact<IVP_MAX2NX8, 0x80958000, PUBLISHED>;
    def : Exact<IVP_ADD2NX8, 0x80ad0000, PUBLISHED>;
    def : Exact<IVP_MAXNX16, 0x80ad8000, PUBLISHED>;
    def : Exact<IVP_ADDNX16, 0x80b50000, CONFIRMED>;
    def : Exact<IVP_ADDN_2X32, 0x80bd0000, PUBLISHED>;
    def : Exact<IVP_MAXN_2X32, 0x80bd8000, PUBLISHED>;
    def : Exact<IVP_ADDSNX16, 0x80c50000, PUBLISHED>;
    def : Exact<IVP_AND2NX8, 0x80cd0000, PUBLISHED>;
    def : Exact<IVP_MAXU2NX8, 0x80cd8000, PUBLISHED>;
    def : Exact<IVP_MAXUNX16, 0x80d58000, PUBLISHED>;
    def : Exact<IVP_MAXUN_2X32, 0x80dd8000, PUBLISHED>;
    def : Exact<IVP_MIN2NX8, 0x80e58000, PUBLISHED>;
    def : Exact<IVP_MINNX16, 0x80fd8000, PUBLISHED>;
    def : Exact<IVP_MINUNX16, 0x86a08000, PUBLISHED>;
    def : Exact<IVP_SUBN_2X32, 0x86a18000, PUBLISHED>;
    def : Exact<IVP_MINN_2X32, 0x86a80000, PUBLISHED>;
    def : Exact<IVP_MINUN_2X32, 0x86a88000, PUBLISHED>;
    def : Exact<IVP_OR2NX8, 0x86a90000, PUBLISHED>;
    def : Exact<IVP_SUBSNX16, 0x86a98000, PUBLISHED>;
    def : Exact<IVP_SUB2NX8, 0x86b10000, PUBLISHED>;
    def : Exact<IVP_XOR2NX8, 0x86b18000, PUBLISHED>;
    def : Exact<IVP_MINU2NX8, 0x86b80000, PUBLISHED>;
    def : Exact<IVP_SUBNX16, 0x86b90000, PUBLISHED>;
  }
  let Windows = ["9-8 3-1", "7-4 0", "18-15"] in {
    def : Exact<IVP_NEGNX16T, 0x64105000, PUBLISHED>;
    def : Exact<IVP_NEGSNX16T, 0x64105c00, PUBLISHED>;
  }
  let Windows = ["9-8 3-1?", "18-15?", "11-10 4?"] in
    def : Partial<IVP_INJBI2NX8, 0x869040e1, PUBLISHED>;
  let Windows = ["9-8 3-1?", "18-15?", "13-10?"] in
    def : Partial<IVP_INJBINX16, 0x869000e1, PUBLISHED>;
  let Windows = ["14-10", "9-8 3-1", "7-4 0", "18-15"] in {
    def : Exact<IVP_ADDNXF16T, 0x82480000, PUBLISHED>;
    def : Exact<IVP_DIVNNXF16T, 0x82580000, PUBLISHED>;
    def : Exact<IVP_MULANNXF16T, 0x82680000, PUBLISHED>;
    def : Exact<IVP_MULANXF16T, 0x82780000, PUBLISHED>;
    def : Exact<IVP_MULSNNXF16T, 0x84580000, PUBLISHED>;
    def : Exact<IVP_MULSNXF16T, 0x84680000, PUBLISHED>;
    def : Exact<IVP_MULSONENXF16T, 0x84780000, PUBLISHED>;
  }
  let Windows = ["14-10?", "19-15?", "5 3-2 0?", "28-25?"] in
    def : Partial<IVP_REPN_2X32T, 0x81000000, PUBLISHED>;
  let Windows = ["14-10?", "9-8 3-1?", "19 7-5 0?", "18-15?"] in
    def : Partial<IVP_REPNX16T, 0x80300010, PUBLISHED>;
  let Windows = ["14-10?", "9-8 3-1?", "22 19 7-5 0?", "18-15?"] in
    def : Partial<IVP_REP2NX8T, 0x80300000, PUBLISHED>;
  let Windows = ["14-10?", "9-8 3-1?", "7-4 0?", "18-15?"] in
    def : Partial<IVP_MOV2NX8T, 0x80400000, PUBLISHED>;
  let Windows = ["18-15?", "14-10?", "9-8 3-1?", "22-19?"] in {
    def : Partial<IVP_RBMAXNUMNXF16T, 0x84800000, PUBLISHED>;
    def : Partial<IVP_RBMINNUMNXF16T, 0x84800020, PUBLISHED>;
  }
  let Windows = ["19-15", "3-0", "14-10", "8-4"] in {
    def : Exact<IVP_COUNTEQ4NX8, 0x86600000, CONFIRMED>;
    def : Exact<IVP_COUNTEQZ4NX8, 0x86600200, CONFIRMED>;
    def : Exact<IVP_COUNTLE4NX8, 0x86700000, CONFIRMED>;
    def : Exact<IVP_COUNTLEZ4NX8, 0x86700200, PUBLISHED>;
  }
  let Windows = ["19-15", "9-8 3-1", "7-4 0", "14-10"] in {
    def : Exact<IVP_SEL2NX8, 0x66c00000, PUBLISHED>;
    def : Exact<IVP_SELNX16, 0x66d00000, PUBLISHED>;
    def : Exact<IVP_SELN_2X32, 0x66e00000, PUBLISHED>;
  }
  let Windows = ["19-15", "9-8 3-1", "7-4 0", "21-20 14-10"] in
    def : Exact<IVP_SEL2NX8I, 0x66800000, PUBLISHED>;
  let Windows = ["22-19?", "9-8 3-1", "14-10", "7-4 0"] in {
    def : Partial<IVP_BABSSUBNX16, 0x67048000, PUBLISHED>;
    def : Partial<IVP_BABSSUBUNX16, 0x67058000, PUBLISHED>;
    def : Partial<IVP_BADDNORMNX16, 0x67060000, PUBLISHED>;
    def : Partial<IVP_BMAX2NX8, 0x67068000, PUBLISHED>;
    def : Partial<IVP_BMAXNX16, 0x67070000, PUBLISHED>;
    def : Partial<IVP_BMAXN_2X32, 0x67078000, PUBLISHED>;
    def : Partial<IVP_BMAXUNX16, 0x80808000, PUBLISHED>;
    def : Partial<IVP_BMINNX16, 0x80820000, PUBLISHED>;
    def : Partial<IVP_BMINUNX16, 0x80838000, PUBLISHED>;
    def : Partial<IVP_BSUBNORMNX16, 0x80848000, PUBLISHED>;
  }
  let Windows = ["9-8 3-1", "14-10", "7-4 0", "18-15"] in {
    def : Exact<IVP_ADDNX16T, 0x66f80000, PUBLISHED>;
    def : Exact<IVP_ADDSNX16T, 0x67880000, PUBLISHED>;
    def : Exact<IVP_MAXNX16T, 0x67a00000, PUBLISHED>;
    def : Exact<IVP_MAXUNX16T, 0x67b80000, PUBLISHED>;
    def : Exact<IVP_MINNX16T, 0x67d00000, PUBLISHED>;
    def : Exact<IVP_MINUNX16T, 0x67f80000, PUBLISHED>;
    def : Exact<IVP_SUBNX16T, 0x80500000, PUBLISHED>;
    def : Exact<IVP_SUBSNX16T, 0x80600000, PUBLISHED>;
  }
  let Windows = ["19-15", "9-8 3-1", "7-4 0", "14-10", "28-25"] in {
    def : Exact<IVP_SEL2NX8T, 0x80000000, PUBLISHED>;
    def : Exact<IVP_SELNX16T, 0x80100000, PUBLISHED>;
    def : Exact<IVP_SELN_2X32T, 0x80200000, PUBLISHED>;
  }
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "11-10"] in
    def : Exact<IVP_DSEL2NX8I_H, 0x64004000, PUBLISHED>;
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "13-10"] in
    def : Exact<IVP_DSEL2NX8I, 0x64000000, PUBLISHED>;
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "14-10"] in {
    def : Exact<IVP_DSELNX16, 0x60000000, PUBLISHED>;
    def : Exact<IVP_DSELN_2X32, 0x62000000, PUBLISHED>;
  }
  let Windows = ["7-4?", "14-10?", "9-8 3-1?", "17-15 0?", "22-19?"] in
    def : Partial<IVP_DEXTRPRN_2X32, 0x67000000, PUBLISHED>;
  let Windows = ["19-15", "3-0", "14-10", "8-4", "22-20 9", "26-23"] in {
    def : Exact<IVP_COUNTEQM4NX8, 0x40000000, CONFIRMED>;
    def : Exact<IVP_COUNTEQMZ4NX8, 0x48000000, PUBLISHED>;
    def : Exact<IVP_COUNTLEM4NX8, 0x50000000, PUBLISHED>;
    def : Exact<IVP_COUNTLEMZ4NX8, 0x58000000, PUBLISHED>;
  }
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "14-10", "28-25"] in {
    def : Exact<IVP_DSELNX16T, 0x000000, PUBLISHED>;
    def : Exact<IVP_DSELN_2X32T, 0x20000000, PUBLISHED>;
  }
}
