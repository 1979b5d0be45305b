// The vendor's selectors for F2, F4 and F11.
//
// F3's are left out: its nops are unknown, so they would make no bundle the vendor's, and its
// slots have no spare bit to keep provisional encodings apart from them.

let TargetSlot = F11_S0 in {
  def : Guessed<NOP, 0x1038c303, PUBLISHED>;
}

let TargetSlot = F2_S0 in {
  def : Guessed<NOP, 0x10418225, SAMPLED>;
}

let TargetSlot = F2_S1 in {
  def : Guessed<NOP, 0x205134, SAMPLED>;
}

let TargetSlot = F2_S2 in {
  let Windows = ["11-9 5-4", "8 3-0", "14-12 7-6?", "20"] in {
    def : Partial<IVP_DIVNX16S_4STEP, 0x3c20000, CONFIRMED>;
    def : Partial<IVP_DIVNX16U_4STEP, 0x3c28000, PUBLISHED>;
    def : Partial<IVP_DIVN_2X32X16S_4STEP, 0x3c30000, PUBLISHED>;
    def : Partial<IVP_DIVN_2X32X16U_4STEP, 0x3c38000, PUBLISHED>;
    def : Partial<IVP_DIVNX16S_4STEPN, 0x3ca0000, CONFIRMED>;
    def : Partial<IVP_DIVNX16U_4STEPN, 0x3ca8000, PUBLISHED>;
    def : Partial<IVP_DIVN_2X32X16S_4STEPN, 0x3cb0000, PUBLISHED>;
    def : Partial<IVP_DIVN_2X32X16U_4STEPN, 0x3cb8000, PUBLISHED>;
  }
  let Windows = ["11-9 5-4", "8 3-0", "19-15", "14-12 7-6?", "20"] in {
    def : Partial<IVP_DIVNX16Q_4STEP0, 0x000000, CONFIRMED>;
    def : Partial<IVP_DIVNX16SQ_4STEP0, 0x200000, CONFIRMED>;
    def : Partial<IVP_DIVNX16S_4STEP0, 0x400000, CONFIRMED>;
    def : Partial<IVP_DIVNX16U_4STEP0, 0x600000, CONFIRMED>;
    def : Partial<IVP_DIVN_2X32X16S_4STEP0, 0x800000, PUBLISHED>;
    def : Partial<IVP_DIVN_2X32X16U_4STEP0, 0xa00000, CONFIRMED>;
  }
}

let TargetSlot = F2_S3 in {
  def : Guessed<NOP, 0xc808402, SAMPLED>;
}

let TargetSlot = F4_S0 in {
  def : Exact<NOP, 0x10621455, SAMPLED>;
  let Windows = ["3-0", "7-4", "26-12"] in
    def : Partial<BLTU_W15, 0x000b00, DECODED>;
}

let TargetSlot = F4_S1 in {
  def : Exact<NOP, 0x20a904, SAMPLED>;
  let Windows = ["12-8", "18-17?", "3-0", "7-4"] in
    def : Partial<IVP_LAVNX8S_XP, 0x08c000, DECODED>;
}

let TargetSlot = F4_S2 in {
  let Windows = ["25-24?", "14-10", "19-15", "9-5", "4-0", "23-20"] in
    def : Partial<IVP_MULUUQAN16XR16, 0xd0000000, SAMPLED>;
  let Windows = ["27-26?", "25-24?", "14-10?", "19-15?", "4-0", "9-5?", "23-20"] in
    def : Partial<IVP_DMULQA2N8XR8, 0x10000000, DECODED>;
}

let TargetSlot = F4_S3 in {
  def : Exact<NOP, 0x845d0f02, SAMPLED>;
  let Windows = ["24-20", "19-15", "9-8 3-1", "7-4 0", "14-10", "28-25"] in
    def : Partial<IVP_DSELNX16T, 0x000000, DECODED>;
}
