// Permutations. high:low is the lanes of low followed by those of high; indices wrap.

def SelectUnits : Placements<[[F0_S3]], [At<3, [F1, F2, F4, F6, F7, N0]>.Slots]>;
// The public reference lists F1, whose slot is too narrow for five registers, in place of F6.
def DualSelectUnits : Placements<[[F0_S3]], [At<3, [F4, F6, N0]>.Slots]>;

foreach v = SignedTypes in {
  defvar types = Width<v.Bits>.TypeInfos;
  defvar sources = Vectors<v.Vector, ["high", "low", "pick"]>.Operands;
  let CIntrinsics = PerVectorType<"IVP_SEL", types, "", 3>.CIntrinsics in
    def IVP_SEL # v.Shape : VectorInstruction<[Out<v.Vector, "d">] # sources, SelectUnits, 12,
                                              OBSERVED, "d[i] = high:low[pick[i]]",
                                              "d = pick_lanes(high, low, pick);">;
  let CIntrinsics = PerVectorType<"IVP_SEL", types, "T", 3>.CIntrinsics, IsPredicated = true in
    def IVP_SEL # v.Shape # T : VectorInstruction<
        [InOut<v.Vector, "d">] # sources # [In<v.Mask, "p">], SelectUnits, 12, OBSERVED,
        "where p: d[i] = high:low[pick[i]]", "d = blend(p, pick_lanes(high, low, pick), d);">;
  let CIntrinsics = PerVectorType<"IVP_SHFL", types, "", 2>.CIntrinsics in
    def IVP_SHFL # v.Shape : VectorInstruction<
        [Out<v.Vector, "d">, In<v.Vector, "a">, In<v.Vector, "pick">], SelectUnits, 12, OBSERVED,
        "d[i] = a[pick[i]]", "d = pick_lanes(a, a, pick);">;

  defvar squeezed = [Out<v.Vector, "d">, Out<Int, "bytes">, In<v.Mask, "p">];
  def IVP_SQZ # v.MaskShape : VectorInstruction<
      squeezed, AluUnit, 12, !if(!eq(v.Bits, 16), USAGE, INFERRED),
      "d = the numbers of the lanes where p, in order; bytes = their size",
      "bytes = squeeze(&d, p);">;
  def IVP_UNSQZ # v.MaskShape : VectorInstruction<
      squeezed, AluUnit, 12, !if(!eq(v.Bits, 32), INFERRED, USAGE),
      "where p: d[i] = how many lower lanes have p; bytes = the size of them all",
      "bytes = unsqueeze(&d, p);">;
}

// Two results. The low half of each lane of pick and of p serves d, and the high half serves e.
foreach v = [Int16s, Int32s] in {
  defvar types = Width<v.Bits>.TypeInfos;
  defvar evidence = !if(!eq(v.Bits, 16), USAGE, INFERRED);
  defvar sources = [In<v.Vector, "high">, In<v.Vector, "low">, In<S8, "pick">];
  defvar first = "pick_lanes(high, low, (" # v.LaneType # ")pick)";
  defvar second = "pick_lanes(high, low, (" # v.LaneType # ")pick >> " # !div(v.Bits, 2) # ")";
  defvar summary = "d[i] = high:low[low half of pick[i]]; e[i] = high:low[its high half]";
  let CIntrinsics = PerVectorType<"IVP_DSEL", types>.CIntrinsics in
    def IVP_DSEL # v.Shape : VectorInstruction<
        [Out<v.Vector, "e">, Out<v.Vector, "d">] # sources, DualSelectUnits, 12, evidence, summary,
        "d = " # first # "; e = " # second # ";">;
  let CIntrinsics =
      !foreach(view, types, CIntrinsic<"IVP_DSEL" # view.Suffix # "T", !listsplat(view.Vector,
          4)>) in
    def IVP_DSEL # v.Shape # T : VectorInstruction<
        [InOut<v.Vector, "e">, InOut<v.Vector, "d">] # sources # [In<Mask8, "p">], DualSelectUnits,
        12, evidence, "where the matching half of p: " # summary,
        "d = blend(p, " # first # ", d); e = blend(p >> " # !div(v.Bytes, 2) # ", " # second #
            ", e);">;
}

def IVP_DCMPRS2NX8 : VectorInstruction<
    [Out<S8, "d">, In<S8, "a">, In<Mask8, "p">], Placements<[[F0_S3, F1_S3]]>, 12, OBSERVED,
    "the lanes of d where p = the first lanes of a, in order; the others = a[63]",
    "d = expand_bytes(a, p);">;

// The numbers of the built-in patterns are unpublished, so these have no intrinsic of their own:
// the header gives the patterns by name, through the selects above.
class BuiltInSelect<Kind pattern, Placements where> : VectorInstruction<
    [Out<S8, "d">, In<S8, "high">, In<S8, "low">, In<pattern, "n">], where, 12, UNKNOWN,
    "d = built-in pattern n of high:low; 59 and 60 may interleave their halves",
    "d = guess_built_in_select(unit, high, low, n);">;
class BuiltInShuffle<Kind pattern, Placements where>
    : VectorInstruction<[Out<S8, "d">, In<S8, "a">, In<pattern, "n">], where, 12, UNKNOWN,
                        "d = built-in pattern n of a", "">;
class BuiltInDualSelect<Q7Operand second, Kind pattern> : VectorInstruction<
    [second, Out<S8, "d">, In<S8, "high">, In<S8, "low">, In<pattern, "n">], DualSelectUnits, 12,
    UNKNOWN, "e and d = built-in pattern n of high:low", "">;

// The forms that are tied to one slot take a subset of the patterns.
def CommonSelects : OneOf<[0, 1, 2, 3, 8, 9, 10, 11, 16, 17, 32, 33, 34, 35] # !range(59, 73)>;
def CommonShuffles : OneOf<[8, 30]>;

let CIntrinsics = []<CIntrinsic> in {
  def IVP_SEL2NX8I : BuiltInSelect<Imm<0, 127>, AluUnitSampled>;
  def IVP_SEL2NX8I_S0 : BuiltInSelect<CommonSelects, ScatterUnit>;
  def IVP_SEL2NX8I_S2 : BuiltInSelect<CommonSelects, Placements<[]<list<Slot>>, [AluInMulSlots]>>;
  def IVP_SEL2NX8I_S4 : BuiltInSelect<CommonSelects, Placements<[SecondAluSlots]>>;
  def IVP_SHFL2NX8I : BuiltInShuffle<Imm<0, 127>, InferredSlots<AluUnit, [F0_S3]>>;
  def IVP_SHFL2NX8I_S0 : BuiltInShuffle<CommonShuffles,
                                        InferredSlots<ElementStoreUnit, ScatterUnit.Known>>;
  def IVP_SHFL2NX8I_S2 : BuiltInShuffle<CommonShuffles, Placements<[[F1_S2]], [[F2_S2, F7_S2]]>>;
  def IVP_SHFL2NX8I_S4 : BuiltInShuffle<CommonShuffles, Placements<[SecondAluSlots]>>;
  def IVP_DSEL2NX8I : BuiltInDualSelect<Out<S8, "e">, Imm<0, 15>>;
  def IVP_DSEL2NX8I_H : BuiltInDualSelect<InOut<S8, "e">, Imm<0, 3>>;
}
