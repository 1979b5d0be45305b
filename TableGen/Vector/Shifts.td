// Shifts, rotates and leading-bit counts. A variable amount is signed, and reverses the direction
// when it is negative.

// The 32-bit forms have the ALU slot alone.
class Narrow<VectorTypeInfo v, Placements where> { Placements Slots = !if(!eq(v.Bits, 32), AluUnit,
    where); }

multiclass ShiftByImmediate<list<VectorTypeInfo> types, OperationInfo m, Placements where,
                            Evidence evidence = OBSERVED> {
  foreach v = types in {
    defvar amount = Imm<0, !sub(v.Bits, 1)>;
    let CIntrinsics = SignedAndUnsignedIntrinsics<NAME, v>.CIntrinsics, EquivalentIR =
        m.EquivalentIR,
        Pattern = Selects<v.Vector, m.Node,
                          (m.Node v.Type:$a, (v.Type (splat_vector (i32 amount:$n))))>.Pattern in
      def NAME # v.Shape : VectorInstruction<
          [Out<v.Vector, "d">, In<v.Vector, "a">, In<amount, "n">],
          !if(!eq(evidence, OBSERVED), Narrow<v, where>.Slots, where), 11, evidence,
          "d = " # m.Formula, "d = " # m.Function # "(a, n);">;
  }
}

def RightShiftUnits : InferredSlots<AluOneSourceUnits, AluOrMul.Known>;
def AluUnitGuessed : InferredSlots<AluUnit>;

defm IVP_SLLI : ShiftByImmediate<SignedTypes, OperationInfo<"a << n", "shift_left", "shl", shl>,
                                 AluOrMul>;
defm IVP_SRLI
    : ShiftByImmediate<SignedTypes, OperationInfo<"a >> n, zeros in", "shift_right_logical",
                                                      "lshr", srl>, RightShiftUnits>;
defm IVP_SRAI
    : ShiftByImmediate<SignedTypes, OperationInfo<"a >> n, sign in", "shift_right_arithmetic",
                                                      "ashr", sra>, RightShiftUnits>;
defm IVP_ROTRI : ShiftByImmediate<SignedTypes, OperationInfo<"a rotated right by n", "rotate_right",
                                                       "rotr", rotr>, AluOrMul>;
defm IVP_SLSI : ShiftByImmediate<
    [Int16s, Int32s], OperationInfo<"a << n, saturated", "shift_left_saturating">, AluUnitGuessed,
        USAGE>;

multiclass ShiftByLane<string formula, string how, Evidence evidence = OBSERVED,
                       Placements where = AluUnit> {
  foreach v = [Int16s, Int32s] in
    let CIntrinsics = SignedAndUnsignedIntrinsics<NAME, v, "", 2>.CIntrinsics in
      def NAME # v.Shape : VectorInstruction<
          [Out<v.Vector, "d">, In<v.Vector, "a">, In<v.Vector, "n">], where, 11, evidence,
          "d = " # formula, "d = shift_by_signed_amount(unit, a, n, " # how # ");">;
}

defm IVP_SLL : ShiftByLane<"a << n, or a >> -n with zeros in", "LEFTWARD">;
defm IVP_SRL : ShiftByLane<"a >> n with zeros in, or a << -n", "RIGHTWARD">;
defm IVP_SRA : ShiftByLane<"a >> n with the sign in, or a << -n", "RIGHTWARD | ARITHMETIC">;
defm IVP_SLA : ShiftByLane<"a << n, or a >> -n with the sign in", "LEFTWARD | ARITHMETIC", USAGE,
                           AluUnitGuessed>;
defm IVP_SLS : ShiftByLane<"a << n saturated, or a >> -n with the sign in",
                           "LEFTWARD | ARITHMETIC | SATURATING", USAGE, AluUnitGuessed>;
defm IVP_SRS : ShiftByLane<"a >> n with the sign in, or a << -n saturated",
                           "RIGHTWARD | ARITHMETIC | SATURATING", USAGE,
                           InferredSlots<AluUnit, [F3_S3]>>;

defm IVP_ROTR : Arithmetic<[Int16s, Int32s], 2,
                           OperationInfo<"a rotated right by b", "rotate_right", "rotr", rotr>,
                           AluUnit>;

foreach v = [Int16s, Int32s] in {
  defvar where = Narrow<v, InferredSlots<AluOrMul, AluSlots>>.Slots;
  defm IVP_NSA : Arithmetic<[v], 1, OperationInfo<"the number of redundant sign bits in a",
                                            "count_sign_bits">, where>;
  defm IVP_NSAU : Arithmetic<[v], 1, OperationInfo<"the number of leading zeros in a",
                                             "count_leading_zeros", "llvm.ctlz", ctlz>, where>;
}
