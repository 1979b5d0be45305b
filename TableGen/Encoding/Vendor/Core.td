// The vendor's selectors for the 24- and 16-bit instructions.

let TargetSlot = INST in {
  def : Exact<ILL, 0x000000, CONFIRMED>;
  def : Exact<RET, 0x000080, CONFIRMED>;
  def : Exact<RETW, 0x000090, CONFIRMED>;
  def : Exact<EXIT, 0x0001b0, SAMPLED>;
  def : Exact<ISYNC, 0x002000, CONFIRMED>;
  def : Exact<RSYNC, 0x002010, CONFIRMED>;
  def : Exact<ESYNC, 0x002020, CONFIRMED>;
  def : Exact<DSYNC, 0x002030, CONFIRMED>;
  def : Exact<EXCW, 0x002080, CONFIRMED>;
  def : Exact<MEMW, 0x0020c0, CONFIRMED>;
  def : Exact<EXTW, 0x0020d0, CONFIRMED>;
  def : Exact<NOP, 0x0020f0, CONFIRMED>;
  def : Exact<CLREX, 0x003120, CONFIRMED>;
  def : Exact<SPILLW, 0x003600, SAMPLED>;
  def : Exact<TOSSW, 0x003700, SAMPLED>;
  def : Exact<IVP_SCATTERW, 0x060000, CONFIRMED>;
  let Windows = ["11-8"] in {
    def : Exact<JX, 0x0000a0, CONFIRMED>;
    def : Exact<CALLX0, 0x0000c0, CONFIRMED>;
    def : Exact<CALLX8, 0x0000e0, CONFIRMED>;
    def : Exact<BREAK1, 0x0000f5, SAMPLED>;
    def : Exact<SSR, 0x400000, CONFIRMED>;
    def : Exact<SSL, 0x401000, CONFIRMED>;
    def : Exact<SSA8L, 0x402000, CONFIRMED>;
    def : Exact<SSA8B, 0x403000, CONFIRMED>;
  }
  let Windows = ["15-12"] in
    def : Exact<RUR_THREADPTR, 0xe30e70, CONFIRMED>;
  let Windows = ["23-6"] in {
    def : Exact<CALL0, 0x000005, CONFIRMED>;
    def : Exact<J, 0x000006, CONFIRMED>;
    def : Exact<CALL8, 0x000025, CONFIRMED>;
  }
  let Windows = ["4 11-8"] in
    def : Exact<SSAI, 0x404000, CONFIRMED>;
  let Windows = ["7-4"] in {
    def : Exact<SYSCALL, 0x005000, CONFIRMED>;
    def : Exact<SIMCALL, 0x005100, CONFIRMED>;
    def : Exact<HALT, 0x005200, CONFIRMED>;
    def : Exact<RSR_LBEG, 0x030000, CONFIRMED>;
    def : Exact<RSR_LEND, 0x030100, CONFIRMED>;
    def : Exact<RSR_LCOUNT, 0x030200, CONFIRMED>;
    def : Exact<RSR_SAR, 0x030300, CONFIRMED>;
    def : Exact<RSR_BR, 0x030400, CONFIRMED>;
    def : Exact<RSR_PREFCTL, 0x032800, PUBLISHED>;
    def : Exact<RSR_WB, 0x034800, SAMPLED>;
    def : Exact<RSR_ATOMCTL, 0x036300, PUBLISHED>;
    def : Exact<RSR_CPENABLE, 0x03e000, PUBLISHED>;
    def : Exact<RSR_MS, 0x03e500, SAMPLED>;
    def : Exact<RSR_PS, 0x03e600, SAMPLED>;
    def : Exact<RSR_CCOUNT, 0x03ea00, CONFIRMED>;
    def : Exact<RSR_PRID, 0x03eb00, CONFIRMED>;
    def : Exact<WSR_LBEG, 0x130000, CONFIRMED>;
    def : Exact<WSR_LEND, 0x130100, PUBLISHED>;
    def : Exact<WSR_LCOUNT, 0x130200, CONFIRMED>;
    def : Exact<WSR_SAR, 0x130300, CONFIRMED>;
    def : Exact<WSR_BR, 0x130400, PUBLISHED>;
    def : Exact<WSR_PREFCTL, 0x132800, PUBLISHED>;
    def : Exact<WSR_WB, 0x134800, SAMPLED>;
    def : Exact<WSR_MMID, 0x135900, SAMPLED>;
    def : Exact<WSR_ATOMCTL, 0x136300, PUBLISHED>;
    def : Exact<WSR_CPENABLE, 0x13e000, CONFIRMED>;
    def : Exact<WSR_MS, 0x13e500, SAMPLED>;
    def : Exact<WSR_PS, 0x13e600, SAMPLED>;
    def : Exact<WSR_CCOUNT, 0x13ea00, PUBLISHED>;
    def : Exact<ROTW, 0x408000, SAMPLED>;
    def : Exact<SETW, 0x408100, SAMPLED>;
    def : Exact<GETEX, 0x40a000, CONFIRMED>;
    def : Exact<XSR_LBEG, 0x610000, CONFIRMED>;
    def : Exact<XSR_LEND, 0x610100, PUBLISHED>;
    def : Exact<XSR_LCOUNT, 0x610200, PUBLISHED>;
    def : Exact<XSR_SAR, 0x610300, CONFIRMED>;
    def : Exact<XSR_BR, 0x610400, PUBLISHED>;
    def : Exact<XSR_PREFCTL, 0x612800, PUBLISHED>;
    def : Exact<XSR_WB, 0x614800, SAMPLED>;
    def : Exact<XSR_ATOMCTL, 0x616300, SAMPLED>;
    def : Exact<XSR_CPENABLE, 0x61e000, PUBLISHED>;
    def : Exact<XSR_MS, 0x61e500, PUBLISHED>;
    def : Exact<XSR_PS, 0x61e600, SAMPLED>;
    def : Exact<XSR_CCOUNT, 0x61ea00, PUBLISHED>;
    def : Exact<WUR_THREADPTR, 0xf3e700, CONFIRMED>;
    def : Exact<WUR_FCR, 0xf3e800, CONFIRMED>;
    def : Exact<WUR_FSR, 0xf3e900, CONFIRMED>;
  }
  let Windows = ["7-4?"] in
    def : Partial<FSYNC, 0x002800, SAMPLED>;
  let Windows = ["11-8", "23-12"] in {
    def : Exact<BEQZ, 0x000016, CONFIRMED>;
    def : Exact<ENTRY, 0x000036, CONFIRMED>;
    def : Exact<BNEZ, 0x000056, CONFIRMED>;
    def : Exact<BLTZ, 0x000096, CONFIRMED>;
    def : Exact<BGEZ, 0x0000d6, CONFIRMED>;
  }
  let Windows = ["11-8", "23-16"] in {
    def : Exact<BF, 0x000076, CONFIRMED>;
    def : Exact<BT, 0x001076, CONFIRMED>;
    def : Exact<IPF, 0x0070c2, SAMPLED>;
    def : Exact<IHI, 0x0070e2, SAMPLED>;
    def : Exact<LOOP, 0x008076, CONFIRMED>;
    def : Exact<LOOPNEZ, 0x009076, CONFIRMED>;
    def : Exact<LOOPGTZ, 0x00a076, CONFIRMED>;
  }
  let Windows = ["11-8", "7-4"] in
    def : Exact<BREAK, 0x004000, CONFIRMED>;
  let Windows = ["15-12", "11-8"] in
    def : Exact<SLL, 0xa10000, CONFIRMED>;
  let Windows = ["15-12", "7-4"] in {
    def : Exact<NEG, 0x600000, CONFIRMED>;
    def : Exact<ABS, 0x600100, CONFIRMED>;
    def : Exact<SRL, 0x910000, CONFIRMED>;
    def : Exact<SRA, 0xb10000, CONFIRMED>;
  }
  let Windows = ["7-4", "11-8"] in {
    def : Exact<MOVSP, 0x001000, CONFIRMED>;
    def : Exact<ANY4, 0x008000, CONFIRMED>;
    def : Exact<ALL4, 0x009000, CONFIRMED>;
    def : Exact<ANY8, 0x00a000, CONFIRMED>;
    def : Exact<ALL8, 0x00b000, CONFIRMED>;
    def : Exact<RER, 0x406000, SAMPLED>;
    def : Exact<WER, 0x407000, SAMPLED>;
    def : Exact<NSA, 0x40e000, CONFIRMED>;
    def : Exact<NSAU, 0x40f000, CONFIRMED>;
    def : Exact<WBTB0, 0x500000, SAMPLED>;
    def : Exact<WBTB1, 0x501000, SAMPLED>;
    def : Exact<WBTB2, 0x502000, SAMPLED>;
    def : Exact<RBTB0, 0x508000, SAMPLED>;
    def : Exact<RBTB1, 0x509000, SAMPLED>;
    def : Exact<RBTB2, 0x50a000, SAMPLED>;
    def : Exact<L32EX, 0xf14000, CONFIRMED>;
    def : Exact<S32EX, 0xf15000, CONFIRMED>;
  }
  let Windows = ["7-4", "11-8 23-16"] in
    def : Exact<MOVI, 0x00a002, CONFIRMED>;
  let Windows = ["7-4", "23-8"] in {
    def : Exact<L32R, 0x000001, CONFIRMED>;
    def : Exact<CONST16, 0x000004, CONFIRMED>;
  }
  let Windows = ["11-8", "12 7-4", "23-16"] in {
    def : Exact<BBCI, 0x006007, CONFIRMED>;
    def : Exact<BBSI, 0x00e007, CONFIRMED>;
  }
  let Windows = ["11-8", "15-12", "23-16"] in {
    def : Exact<BEQI, 0x000026, CONFIRMED>;
    def : Exact<BNEI, 0x000066, CONFIRMED>;
    def : Exact<BLTI, 0x0000a6, CONFIRMED>;
    def : Exact<BLTUI, 0x0000b6, CONFIRMED>;
    def : Exact<BGEI, 0x0000e6, CONFIRMED>;
    def : Exact<BGEUI, 0x0000f6, CONFIRMED>;
  }
  let Windows = ["11-8", "7-4", "23-16"] in {
    def : Exact<BNONE, 0x000007, CONFIRMED>;
    def : Exact<BEQ, 0x001007, CONFIRMED>;
    def : Exact<BLT, 0x002007, CONFIRMED>;
    def : Exact<BLTU, 0x003007, CONFIRMED>;
    def : Exact<BALL, 0x004007, CONFIRMED>;
    def : Exact<BBC, 0x005007, CONFIRMED>;
    def : Exact<BANY, 0x008007, CONFIRMED>;
    def : Exact<BNE, 0x009007, CONFIRMED>;
    def : Exact<BGE, 0x00a007, CONFIRMED>;
    def : Exact<BGEU, 0x00b007, CONFIRMED>;
    def : Exact<BNALL, 0x00c007, CONFIRMED>;
    def : Exact<BBS, 0x00d007, CONFIRMED>;
  }
  let Windows = ["15-12", "11-8", "20 7-4"] in
    def : Exact<SLLI, 0x010000, CONFIRMED>;
  let Windows = ["15-12", "11-8", "7-4"] in {
    def : Exact<ANDB, 0x020000, CONFIRMED>;
    def : Exact<AND, 0x100000, PUBLISHED>;
    def : Exact<ANDBC, 0x120000, CONFIRMED>;
    def : Exact<OR, 0x200000, PUBLISHED>;
    def : Exact<ORB, 0x220000, CONFIRMED>;
    def : Exact<SEXT, 0x230000, CONFIRMED>;
    def : Exact<XOR, 0x300000, PUBLISHED>;
    def : Exact<ORBC, 0x320000, CONFIRMED>;
    def : Exact<CLAMPS, 0x330000, CONFIRMED>;
    def : Exact<XORB, 0x420000, CONFIRMED>;
    def : Exact<MIN, 0x430000, CONFIRMED>;
    def : Exact<MAX, 0x530000, CONFIRMED>;
    def : Exact<SALTU, 0x620000, CONFIRMED>;
    def : Exact<MINU, 0x630000, CONFIRMED>;
    def : Exact<SALT, 0x720000, CONFIRMED>;
    def : Exact<MAXU, 0x730000, CONFIRMED>;
    def : Exact<ADD, 0x800000, CONFIRMED>;
    def : Exact<SRC, 0x810000, CONFIRMED>;
    def : Exact<MULL, 0x820000, CONFIRMED>;
    def : Exact<MOVEQZ, 0x830000, CONFIRMED>;
    def : Exact<ADDX2, 0x900000, CONFIRMED>;
    def : Exact<MOVNEZ, 0x930000, CONFIRMED>;
    def : Exact<ADDX4, 0xa00000, CONFIRMED>;
    def : Exact<MULUH, 0xa20000, CONFIRMED>;
    def : Exact<MOVLTZ, 0xa30000, CONFIRMED>;
    def : Exact<ADDX8, 0xb00000, CONFIRMED>;
    def : Exact<MULSH, 0xb20000, CONFIRMED>;
    def : Exact<MOVGEZ, 0xb30000, CONFIRMED>;
    def : Exact<SUB, 0xc00000, CONFIRMED>;
    def : Exact<MUL16U, 0xc10000, CONFIRMED>;
    def : Exact<QUOU, 0xc20000, CONFIRMED>;
    def : Exact<MOVF, 0xc30000, CONFIRMED>;
    def : Exact<SUBX2, 0xd00000, CONFIRMED>;
    def : Exact<MUL16S, 0xd10000, CONFIRMED>;
    def : Exact<QUOS, 0xd20000, CONFIRMED>;
    def : Exact<MOVT, 0xd30000, CONFIRMED>;
    def : Exact<SUBX4, 0xe00000, CONFIRMED>;
    def : Exact<REMU, 0xe20000, CONFIRMED>;
    def : Exact<SUBX8, 0xf00000, CONFIRMED>;
    def : Exact<REMS, 0xf20000, CONFIRMED>;
  }
  let Windows = ["15-12", "7-4", "11-8"] in
    def : Exact<SRLI, 0x410000, CONFIRMED>;
  let Windows = ["15-12", "7-4", "20 11-8"] in
    def : Exact<SRAI, 0x210000, CONFIRMED>;
  let Windows = ["7-4", "11-8", "15-12"] in {
    def : Exact<L32E, 0x090000, SAMPLED>;
    def : Exact<S32E, 0x490000, SAMPLED>;
    def : Exact<S32STK, 0x690000, SAMPLED>;
  }
  let Windows = ["7-4", "11-8", "23-16"] in {
    def : Exact<L8UI, 0x000002, CONFIRMED>;
    def : Exact<L16UI, 0x001002, CONFIRMED>;
    def : Exact<L32I, 0x002002, CONFIRMED>;
    def : Exact<S8I, 0x004002, CONFIRMED>;
    def : Exact<S16I, 0x005002, CONFIRMED>;
    def : Exact<S32I, 0x006002, CONFIRMED>;
    def : Exact<L16SI, 0x009002, CONFIRMED>;
    def : Exact<L32AI, 0x00b002, CONFIRMED>;
    def : Exact<ADDI, 0x00c002, CONFIRMED>;
    def : Exact<ADDMI, 0x00d002, CONFIRMED>;
    def : Exact<S32RI, 0x00f002, CONFIRMED>;
  }
  let Windows = ["15-12", "7-4", "16 11-8", "23-20"] in
    def : Exact<EXTUI, 0x040000, CONFIRMED>;
}

let TargetSlot = INST16A in {
  let Windows = ["15-12", "11-8", "7-4"] in {
    def : Exact<ADD_N, 0x00000a, CONFIRMED>;
    def : Exact<ADDI_N, 0x00000b, CONFIRMED>;
  }
  let Windows = ["7-4", "11-8", "15-12"] in {
    def : Exact<L32I_N, 0x000008, CONFIRMED>;
    def : Exact<S32I_N, 0x000009, CONFIRMED>;
  }
}

let TargetSlot = INST16B in {
  def : Exact<RET_N, 0x00f00d, CONFIRMED>;
  def : Exact<RETW_N, 0x00f01d, CONFIRMED>;
  def : Exact<NOP_N, 0x00f03d, PUBLISHED>;
  def : Exact<ILL_N, 0x00f06d, CONFIRMED>;
  def : Exact<HALT_N, 0x00f16d, CONFIRMED>;
  let Windows = ["11-8"] in
    def : Exact<BREAK_N, 0x00f02d, CONFIRMED>;
  let Windows = ["11-8", "5-4 15-12"] in {
    def : Exact<BEQZ_N, 0x00008c, CONFIRMED>;
    def : Exact<BNEZ_N, 0x0000cc, CONFIRMED>;
  }
  let Windows = ["11-8", "6-4 15-12"] in
    def : Exact<MOVI_N, 0x00000c, CONFIRMED>;
  let Windows = ["7-4", "11-8"] in
    def : Exact<MOV_N, 0x00000d, CONFIRMED>;
}
