// Operations on masks. They run in the load slots, never in a trailing ALU slot.

def MaskCopyUnits : InferredSlots<LoadUnitOrF11, [F0_S1]>;

// One opcode serves the three lane counts.
class MaskSpellings<string name> {
  list<CIntrinsic> CIntrinsics = [CIntrinsic<name>] #
      !foreach(v, SignedTypes, CIntrinsic<name # v.MaskShape, !listsplat(v.Mask, 3)>);
}

class MaskLogic<RegisterKind kind, int arity, string formula, OperationInfo m>
    : VectorInstruction<[Out<kind, "d">] # Sources<kind, arity>.Operands,
                        !if(!eq(arity, 1), MaskCopyUnits, LoadUnitF0Known), 11, OBSERVED,
                        "d = " # formula, "d = " # formula # ";"> {
  let EquivalentIR = m.EquivalentIR;
  let Pattern = Selects<kind, m.Node, Sources<kind, arity, m.Node>.Tree>.Pattern;
  let isCommutable = m.Commutes;
}

class WholeMask<int arity, OperationInfo m> : MaskLogic<Mask8, arity, m.Formula, m> {
  let CIntrinsics = MaskSpellings<NAME>.CIntrinsics;
}

// The upper 63 bits of the result are not established.
class OneBit<int arity, OperationInfo m> : MaskLogic<Mask1, arity, "(" # m.Formula # ") & 1", m>;

def and_not : PatFrag<(ops node:$a, node:$b), (and node:$a, (vnot node:$b))>;
def or_not : PatFrag<(ops node:$a, node:$b), (or node:$a, (vnot node:$b))>;

def MaskNot : OperationInfo<"~a", "", "not", vnot>;
def MaskAndNot : OperationInfo<"a & ~b", "", "andnot", and_not>;
def MaskOrNot : OperationInfo<"a | ~b", "", "ornot", or_not>;

def IVP_ANDB : WholeMask<2, OperationInfo<"a & b", "", "and", and, true>>;
def IVP_ORB : WholeMask<2, OperationInfo<"a | b", "", "or", or, true>>;
def IVP_XORB : WholeMask<2, OperationInfo<"a ^ b", "", "xor", xor, true>>;
def IVP_ANDNOTB : WholeMask<2, MaskAndNot>;
def IVP_ORNOTB : WholeMask<2, MaskOrNot>;
def IVP_NOTB : WholeMask<1, MaskNot>;
def IVP_MB : WholeMask<1, OperationInfo<"a", "">> { let Basis = INFERRED; }
def IVP_NOTB1 : OneBit<1, MaskNot>;
def IVP_ANDNOTB1 : OneBit<2, MaskAndNot>;
def IVP_ORNOTB1 : OneBit<2, MaskOrNot>;

let CIntrinsics = [CIntrinsic<"IVP_JOINB">, CIntrinsic<"IVP_JOINBN">,
                 CIntrinsic<"IVP_JOINBN_2", [Mask16, Mask32, Mask32]>] in
  def IVP_JOINB : VectorInstruction<
      [Out<Mask8, "d">, In<Mask16, "high">, In<Mask16, "low">], LoadUnitF0Known, 11, USAGE,
      "d = the lanes of low, then those of high", "d = join_masks(unit, high, low);">;

foreach n = [0, 1] in {
  defvar name = "IVP_EXTRACTB" # !if(n, "H", "L");
  let CIntrinsics = [CIntrinsic<name>, CIntrinsic<name # "2N">, CIntrinsic<name # "N", [Mask32,
      Mask16]>] in
    def name : VectorInstruction<[Out<Mask16, "d">, In<Mask8, "a">], LoadUnit, 11, USAGE,
                                 "d = the " # !if(n, "high", "low") # " half of the lanes of a",
                                 "d = double_bits(a >> " # !mul(32, n) # ");">;
}

def IVP_MOVAB1
    : VectorInstruction<[Out<Int, "d">, In<Mask1, "a">], InferredSlots<AluUnit, [F0_S3]>, 12,
                                   OBSERVED, "d = bit 0 of a", "d = a & 1;">;
def IVP_MOVBA1 : VectorInstruction<[Out<Mask1, "d">, In<Int, "a">], LoadUnitF0Known, 11, OBSERVED,
                                   "d = bit 0 of a", "d = a & 1;">;
def IVP_EXT0IB : VectorInstruction<
    [Out<Mask8, "d">, In<Mask1, "a">, In<OneOf<[1, 2, 4, 8, 16, 32, 64]>, "n">],
    InferredSlots<LoadUnitOrF11, [F0_S1, F11_S1]>, 11, USAGE, "the low n bits of d = bit 0 of a",
    "d = a & 1 ? make_prefix_mask(n, 1) : 0;">;

class FirstLanes<VectorTypeInfo v, Kind count, string summary, string value, Evidence evidence =
    OBSERVED>
    : VectorInstruction<[Out<v.Mask, "d">, In<count, "n">], LoadUnitOrF11, 11, evidence,
                        "d[i] = i < " # summary,
                        "d = make_prefix_mask(" # value # ", " # v.Bytes # ");">;

foreach v = SignedTypes in {
  defvar wrapped = "(n & " # !sub(v.Count, 1) # ")";
  def IVP_LTR # v.MaskShape : FirstLanes<v, Int, wrapped, wrapped>;
  def IVP_LTRS # v.MaskShape : FirstLanes<v, Int, "n", "n">;
  let isReMaterializable = true, isAsCheapAsAMove = true in
    def IVP_LTR # v.MaskShape # I : FirstLanes<v, Imm<0, v.Count>, "n", "n", USAGE>;

  defvar operands = [Out<Mask1, "d">, In<v.Mask, "a">];
  def IVP_RANDB # v.MaskShape : VectorInstruction<operands, LoadUnitOrF11, 11, OBSERVED,
      "d = every lane of a is true", "d = !has_active_lane(~a, " # v.Bytes # ");">;
  def IVP_RORB # v.MaskShape : VectorInstruction<operands, LoadUnitOrF11, 11, OBSERVED,
      "d = some lane of a is true", "d = has_active_lane(a, " # v.Bytes # ");">;

  defvar position = Imm<0, !sub(v.Bits, 1)>;
  let CIntrinsics = SignedAndUnsignedIntrinsics<"IVP_INJBI", v>.CIntrinsics in
    def IVP_INJBI # v.Shape : VectorInstruction<
        [InOut<v.Vector, "d">, In<v.Mask, "p">, In<position, "n">],
        Placements<[AluOrMul.Known, AluInStoreSlots, [N1_S2]], [[F1_S0]]>, 11, OBSERVED,
        "bit n of d = p", "d = inject_bit(d, p, n);">;
  let CIntrinsics = SignedAndUnsignedIntrinsics<"IVP_EXTBI", v>.CIntrinsics in
    def IVP_EXTBI # v.Shape : VectorInstruction<
        [Out<v.Mask, "f">, In<v.Vector, "a">, In<position, "n">], InferredSlots<AluOrMul, [N0_S3]>,
            11,
        OBSERVED, "f = bit n of a", "f = extract_bit(a, n);">;
}
