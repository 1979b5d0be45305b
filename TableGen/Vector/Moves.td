// Copies, constants, and moves of one element between register files.

def AluUnitSampled : InferredSlots<AluUnit, [F0_S3, N0_S3]>;
def LoadUnitSampled : InferredSlots<LoadUnit, [F0_S1, N2_S1]>;

let isMoveReg = true in {
  let CIntrinsics = [CIntrinsic<"IVP_MOVVV">] # PerVectorType<"IVP_MOV",
      AllVectorTypes>.CIntrinsics in
    def IVP_MOVVV : VectorInstruction<
        [Out<S8, "d">, In<S8, "a">],
        InferredSlots<Placements<[StoreUnit.Known, AluOrMul.Known, SecondAluSlots]>,
                 [F0_S0, N2_S0, F0_S3]>,
        11, OBSERVED, "d = a", "d = a;">;
  def IVP_MOVPRPR : VectorInstruction<[Out<Factors64, "d">, In<Factors64, "a">], AluUnitSampled, 12,
                                      OBSERVED, "d = a", "d = a;">;
  // It copies whole 96-bit cells, whichever lanes they hold.
  def IVP_MOVWW : VectorInstruction<[Out<Acc48, "d">, In<Acc48, "a">],
                                    InferredSlots<MulUnit, [F0_S2, N1_S2]>, 12, OBSERVED, "d = a",
                                    "d = a;">;
}

// One opcode serves every vector type, because a mask has a bit for each byte.
let CIntrinsics = PerVectorType<"IVP_MOV", AllVectorTypes, "T">.CIntrinsics, EquivalentIR =
    "select",
    Pattern = [(set v64i8:$d, (vselect v64i1:$p, v64i8:$a, v64i8:$b))] in
  def IVP_MOV2NX8T : VectorInstruction<
      [Out<S8, "d">, In<S8, "a">, In<S8, "b">, In<Mask8, "p">],
      InferredSlots<Placements<[AluOrMul.Known, [N1_S2]]>, [F0_S3]>, 11, OBSERVED, "d = p ? a : b",
      "d = blend(p, a, b);">;

class Splat<VectorTypeInfo v, Kind source, string value, Evidence evidence,
            Placements where = LoadUnitSampled>
    : VectorInstruction<[Out<v.Vector, "d">, In<source, "n">], where, 11, evidence,
                        "every lane of d = " # value, "d += (" # v.Element # ")(" # value # ");">;

foreach v = SignedTypes in {
  let EquivalentIR = "splat", Pattern = [(set v.Type:$d, (splat_vector i32:$n))] in
    def IVP_MOVVA # v.Bits : Splat<v, Int, "n", USAGE>;
  def IVP_MOVAV # v.Bits : VectorInstruction<[Out<Int, "d">, In<v.Vector, "a">], AluUnitSampled, 12,
                                             USAGE, "d = a[0], sign-extended", "d = a[0];">;
}
foreach v = [UInt8s, UInt16s] in
  def IVP_MOVAVU # v.Bits : VectorInstruction<[Out<Int, "d">, In<v.Vector, "a">],
                                              InferredSlots<AluUnit, [F0_S3]>, 12, USAGE,
                                              "d = a[0], zero-extended", "d = a[0];">;

// Seven bits are free for the constant. Only 1 to 63 are attested; the range is that of movi.n.
def VectorConstant : Imm<-32, 95>;

class Unexplained<Kind source, string summary, Placements where = LoadUnitF0Known>
    : VectorInstruction<[Out<S16, "d">, In<source, "n">], where, 11, UNKNOWN, summary, "">;

let isReMaterializable = true, isAsCheapAsAMove = true in {
  let EquivalentIR = "splat" in {
    let Pattern = [(set v64i8:$d, (splat_vector (i32 VectorConstant:$n)))] in
      def IVP_MOVVINT8 : Splat<Int8s, VectorConstant, "n", INFERRED>;
    let Pattern = [(set v32i16:$d, (splat_vector (i32 VectorConstant:$n)))] in
      def IVP_MOVVINT16 : Splat<Int16s, VectorConstant, "n", USAGE, LoadUnitF0Known>;
  }
  def IVP_MOVPINT16 : Splat<Int16s, VectorConstant, "n * 1024", USAGE, LoadUnitF0Known>;
  def IVP_MOVQINT16 : Unexplained<VectorConstant, "probably a Q15 constant">;
  def IVP_MOVVINX16 : Unexplained<Imm<0, 127>, "entry n of an unpublished table", LoadUnitSampled>;

  foreach v = SignedTypes in
    let CIntrinsics = SignedAndUnsignedIntrinsics<"IVP_SEQ", v>.CIntrinsics in
      def IVP_SEQ # v.Shape : VectorInstruction<[Out<v.Vector, "d">], LoadUnitGuessed, 11, USAGE,
                                                "d[i] = i", "d = get_lane_indices(d);">;
}
def IVP_MOVPA16 : Splat<Int16s, Int, "n * 1024U", INFERRED, LoadUnitF0Known>;
def IVP_MOVQA16 : Unexplained<Int, "probably n as a Q15 constant">;

def IVP_MOVVPR : VectorInstruction<[Out<S8, "d">, In<Factors64, "k">], AluUnitSampled, 12, INFERRED,
                                   "every 64-bit lane of d = k", "d = (u64x8){0} + k;">;
def IVP_MOVPRA32 : VectorInstruction<[Out<Factors32, "d">, In<Int, "a">],
                                     InferredSlots<AluOrStore, [F0_S0, N0_S3]>, 12, OBSERVED,
                                     "d = a, sign-extended", "d = (int64_t)a;">;

def ReplicateUnits : Placements<[AluOrMul.Known, AluInStoreSlots], [[F1_S0]]>;

foreach v = SignedTypes in {
  defvar types = Width<v.Bits>.TypeInfos;
  defvar sources = [In<v.Vector, "a">, In<Imm<0, !sub(v.Count, 1)>, "n">];
  let CIntrinsics = PerVectorType<"IVP_REP", types>.CIntrinsics in
    def IVP_REP # v.Shape : VectorInstruction<[Out<v.Vector, "d">] # sources, ReplicateUnits, 12,
                                              OBSERVED, "every lane of d = a[n]", "d += a[n];">;
  let CIntrinsics = PerVectorType<"IVP_REP", types, "T">.CIntrinsics, IsPredicated = true in
    def IVP_REP # v.Shape # T : VectorInstruction<
        [InOut<v.Vector, "d">] # sources # [In<v.Mask, "p">], ReplicateUnits, 12, OBSERVED,
        "where p: d = a[n]", "d = blend(p, (" # v.LaneType # "){0} + a[n], d);">;
  let CIntrinsics =
      !foreach(view, types, CIntrinsic<"IVP_SELS" # view.Suffix, [view.First, view.Vector]>) in
    def IVP_SELS # v.Shape : VectorInstruction<[Out<v.First, "d">] # sources, AluUnitGuessed, 12,
                                               USAGE, "d[0] = a[n]", "d[0] = a[n];">;

  // How bytes, and anything bound for a pr register, are extended was never executed.
  defvar unsigned = "(" # Width<v.Bits>.Unsigned.Element # ")a[n]";
  let CIntrinsics = SignedAndUnsignedIntrinsics<"IVP_EXTR", v>.CIntrinsics in
    def IVP_EXTR # v.Shape : VectorInstruction<
        [Out<Int, "d">] # sources, AluUnit, 12, !if(!eq(v.Bits, 8), INFERRED, OBSERVED),
        "d = a[n]" #
            !cond(!eq(v.Bits, 8) : ", zero-extended", !eq(v.Bits, 16) : ", sign-extended",
                  true : ""),
        "d = " # !if(!eq(v.Bits, 8), unsigned, "a[n]") # ";">;
  let CIntrinsics = SignedAndUnsignedIntrinsics<"IVP_EXTRPR", v>.CIntrinsics in
    def IVP_EXTRPR # v.Shape : VectorInstruction<
        [Out<Factors32, "d">] # sources, AluOrStore, 12, !if(!eq(v.Bits, 32), OBSERVED, INFERRED),
        "d = a[n], zero-extended", "d = " # unsigned # ";">;
}

let CIntrinsics = [CIntrinsic<"IVP_EXTRPR64N_4X64">, CIntrinsic<"IVP_EXTRPR64N_2X32">] in
  def IVP_EXTRPR64N_4X64 : VectorInstruction<
      [Out<Factors64, "d">, In<S32, "a">, In<Imm<0, 7>, "n">], AluOrStore, 12, USAGE,
      "d = 64-bit lane n of a", "d = ((u64x8)a)[n];">;
def IVP_DEXTRPRN_2X32 : VectorInstruction<
    [Out<Factors64, "d">, In<S32, "a">, In<S32, "b">, In<Imm<0, 15>, "m">, In<Imm<0, 15>, "n">],
    AluUnit, 12, USAGE, "d = a[m] << 32 | b[n]", "d = (uint64_t)a[m] << 32 | (uint32_t)b[n];">;

class WordAt<RegisterKind result, Placements where, Evidence evidence> : VectorInstruction<
    [Out<result, "d">, In<S32, "a">, In<Int, "n">], where, 12, evidence,
    "d = four bytes of a from byte n on, zero past its end", "d = extract_word(a, n);">;

def IVP_EXTRVRN_2X32 : WordAt<Int, WideAluUnit, OBSERVED>;
def IVP_EXTRPRVRN_2X32 : WordAt<Factors32, AluUnit, INFERRED>;

// Lanes of twice the width: the even or odd ones, or the low or high half.
multiclass Unpack<VectorTypeInfo v, VectorTypeInfo result, list<string> parts, list<string> which,
    string function> {
  foreach n = [0, 1] in
    def NAME # v.Shape # "_" # parts[n] : VectorInstruction<
        [Out<result.Vector, "d">, In<v.Vector, "a">], AluUnitGuessed, 12, USAGE,
        "d = the " # which[n] # " lanes of a, " # !if(v.Vector.IsUnsigned, "zero", "sign") #
            "-extended",
        "d = " # function # "(a, " # n # ");">;
}

defm IVP_UNPKS : Unpack<Int8s, Int16s, ["0", "1"], ["even", "odd"], "extract_alternate_lanes">,
                 Unpack<Int16s, Int32s, TwoParts, ["low", "high"], "extend_half">;
defm IVP_UNPKU : Unpack<UInt8s, UInt16s, ["0", "1"], ["even", "odd"], "extract_alternate_lanes">,
                 Unpack<UInt16s, UInt32s, TwoParts, ["low", "high"], "extend_half">;
