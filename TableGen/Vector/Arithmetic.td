// Integer arithmetic and logic, lane by lane.

// What an operation is called in the reference, in lib/semantics, in IR and in the selection DAG.
class OperationInfo<string formula, string function, string generic = "",
              SDPatternOperator node = null_frag, bit commutes = false> {
  string Formula = formula;
  string Function = function;
  string EquivalentIR = generic;
  SDPatternOperator Node = node;
  bit Commutes = commutes;
}

// The first few of a and b, as operands, as C arguments and under a DAG node.
class Sources<RegisterKind kind, int arity, SDPatternOperator node = null_frag> {
  list<string> Names = !if(!eq(arity, 1), ["a"], ["a", "b"]);
  list<Q7Operand> Operands = !foreach(name, Names, In<kind, name>);
  string Arguments = !interleave(Names, ", ");
  dag Tree = !dag(node, !listsplat(kind.Type, arity), Names);
}

class Selects<RegisterKind result, SDPatternOperator node, dag tree> {
  list<dag> Pattern = !if(!eq(node, null_frag), [], [(set result.Type:$d, tree)]);
}

class Lanewise<VectorTypeInfo v, int arity, OperationInfo m, Placements where, Evidence evidence>
    : VectorInstruction<[Out<v.Vector, "d">] # Sources<v.Vector, arity>.Operands, where, 11,
                        evidence, "d = " # m.Formula,
                        "d = " # m.Function # "(" # Sources<v.Vector, arity>.Arguments # ");"> {
  let EquivalentIR = m.EquivalentIR;
  let Pattern = Selects<v.Vector, m.Node, Sources<v.Vector, arity, m.Node>.Tree>.Pattern;
  let isCommutable = m.Commutes;
}

multiclass Arithmetic<list<VectorTypeInfo> types, int arity, OperationInfo m, Placements where,
                      Evidence evidence = OBSERVED> {
  foreach v = types in
    let CIntrinsics = SignedAndUnsignedIntrinsics<NAME, v>.CIntrinsics in
      def v.Shape : Lanewise<v, arity, m, where, evidence>;
}

// Lanes whose mask is false keep the value that d had.
multiclass Predicated<list<VectorTypeInfo> types, int arity, OperationInfo m, Placements where =
    AluMergeUnits> {
  foreach v = types in {
    defvar sources = Sources<v.Vector, arity, m.Node>;
    let CIntrinsics = SignedAndUnsignedIntrinsics<NAME, v, "T">.CIntrinsics, EquivalentIR =
        m.EquivalentIR, IsPredicated = true,
        Pattern = Selects<v.Vector, m.Node,
                          (vselect v.Mask.Type:$p, sources.Tree, v.Type:$d_old)>.Pattern in
      def NAME # v.Shape # T : VectorInstruction<
          [InOut<v.Vector, "d">] # sources.Operands # [In<v.Mask, "p">], where, 11, OBSERVED,
          "where p: d = " # m.Formula,
          "d = blend(p, " # m.Function # "(" # sources.Arguments # "), d);">;
  }
}

def negated : PatFrag<(ops node:$x), (sub immAllZerosV, node:$x)>;
def negated_saturating : PatFrag<(ops node:$x), (ssubsat immAllZerosV, node:$x)>;

def Sum : OperationInfo<"a + b", "add", "add", add, true>;
def Difference : OperationInfo<"a - b", "subtract", "sub", sub>;
def Negation : OperationInfo<"-a", "negate", "neg", negated>;
def SaturatedSum
    : OperationInfo<"a + b, saturated", "add_saturating", "llvm.sadd.sat", saddsat, true>;
def SaturatedDifference
    : OperationInfo<"a - b, saturated", "subtract_saturating", "llvm.ssub.sat", ssubsat>;
def SaturatedNegation : OperationInfo<"-a, saturated", "negate_saturating", "", negated_saturating>;
def SignedMinimum : OperationInfo<"min(a, b)", "minimum", "llvm.smin", smin, true>;
def SignedMaximum : OperationInfo<"max(a, b)", "maximum", "llvm.smax", smax, true>;
def UnsignedMinimum : OperationInfo<"min(a, b), unsigned", "minimum", "llvm.umin", umin, true>;
def UnsignedMaximum : OperationInfo<"max(a, b), unsigned", "maximum", "llvm.umax", umax, true>;

defm IVP_ADD : Arithmetic<SignedTypes, 2, Sum, AluAddUnits>, Predicated<SignedTypes, 2, Sum>;
defm IVP_SUB : Arithmetic<SignedTypes, 2, Difference, AluAddUnits>,
               Predicated<SignedTypes, 2, Difference>;
defm IVP_ADDS : Arithmetic<[Int16s], 2, SaturatedSum, AluAddUnits>,
                Predicated<[Int16s], 2, SaturatedSum>;
defm IVP_SUBS : Arithmetic<[Int16s], 2, SaturatedDifference, AluAddUnits>,
                Predicated<[Int16s], 2, SaturatedDifference>;
defm IVP_NEG : Arithmetic<SignedTypes, 1, Negation, AluNegateUnits>,
               Predicated<[Int16s], 1, Negation, AluOneSourceUnits>;
defm IVP_NEGS : Arithmetic<[Int16s], 1, SaturatedNegation, AluNegateUnits, INFERRED>,
                Predicated<[Int16s], 1, SaturatedNegation, AluOneSourceUnits>;
defm IVP_ABS
    : Arithmetic<SignedTypes, 1, OperationInfo<"|a|, wrapping", "magnitude", "llvm.abs", abs>,
                          AluNegateUnits>;
defm IVP_ABSS : Arithmetic<[Int16s], 1, OperationInfo<"|a|, saturated", "magnitude_saturating">,
                           AluNegateUnits>;
defm IVP_MIN : Arithmetic<SignedTypes, 2, SignedMinimum, AluAddUnits>,
               Predicated<[Int16s], 2, SignedMinimum>;
defm IVP_MAX : Arithmetic<SignedTypes, 2, SignedMaximum, AluAddUnits>,
               Predicated<[Int16s], 2, SignedMaximum>;
defm IVP_MINU : Arithmetic<UnsignedTypes, 2, UnsignedMinimum, AluAddUnits>,
                Predicated<[UInt16s], 2, UnsignedMinimum>;
defm IVP_MAXU : Arithmetic<UnsignedTypes, 2, UnsignedMaximum, AluAddUnits>,
                Predicated<[UInt16s], 2, UnsignedMaximum>;

// No source lists the slots of these; they share the adder.
def AluAddGuessed : InferredSlots<AluAddUnits>;

class Distance<SDPatternOperator node> : OperationInfo<"|a - b|", "distance", "", node, true>;
class Mean<SDPatternOperator node> : OperationInfo<"(a + b) >> 1", "mean_down", "", node, true>;
class RoundedMean<SDPatternOperator node>
    : OperationInfo<"(a + b + 1) >> 1", "mean_up", "", node, true>;

defm IVP_ABSSUB : Arithmetic<[Int8s, Int16s], 2, Distance<abds>, AluAddGuessed>;
defm IVP_ABSSUBU : Arithmetic<[UInt8s, UInt16s], 2, Distance<abdu>, AluAddGuessed, USAGE>;
defm IVP_AVG : Arithmetic<[Int8s, Int16s], 2, Mean<avgfloors>, AluAddGuessed, USAGE>;
defm IVP_AVGU : Arithmetic<[UInt8s, UInt16s], 2, Mean<avgflooru>, AluAddGuessed, USAGE>;
defm IVP_AVGR : Arithmetic<[Int8s, Int16s], 2, RoundedMean<avgceils>, AluAddGuessed, USAGE>;
defm IVP_AVGRU : Arithmetic<[UInt8s, UInt16s], 2, RoundedMean<avgceilu>, AluAddGuessed, USAGE>;
defm IVP_MULSGN : Arithmetic<[Int16s, Int32s], 2, OperationInfo<"sign(a) * b", "multiply_by_sign">,
                             AluAddGuessed, USAGE>;
defm IVP_MULSGNS : Arithmetic<[Int16s], 2,
                              OperationInfo<"sign(a) * b, saturated",
                              "multiply_by_sign_saturating">,
                              AluAddGuessed, INFERRED>;

// One opcode serves every vector type.
multiclass Bitwise<int arity, OperationInfo m, Placements where> {
  let CIntrinsics = PerVectorType<NAME, AllVectorTypes>.CIntrinsics in
    def NAME # "2NX8" : Lanewise<Int8s, arity, m, where, OBSERVED>;
}

defm IVP_AND : Bitwise<2, OperationInfo<"a & b", "bits_and", "and", and, true>, AluAddUnits>;
defm IVP_OR : Bitwise<2, OperationInfo<"a | b", "bits_or", "or", or, true>, AluAddUnits>;
defm IVP_XOR : Bitwise<2, OperationInfo<"a ^ b", "bits_xor", "xor", xor, true>, AluAddUnits>;
defm IVP_NOT : Bitwise<1, OperationInfo<"~a", "bits_not", "not", vnot>, AluNegateUnits>;

defm IVP_POPC : Arithmetic<[Int8s], 1, OperationInfo<"the number of set bits in a", "count_ones",
                                               "llvm.ctpop", ctpop>,
                           Placements<[[F1_S2]], [[F2_S2, F7_S2]]>>;

def IVP_ADDMOD16U : VectorInstruction<
    [Out<Displacement, "d">, In<Displacement, "a">, In<Displacement, "b">],
    Placements<[WideLoadSlots]>, 1, USAGE,
    "d = the low halves of a and b added, modulo the high half of b", "d = add_modulo(a, b);">;
