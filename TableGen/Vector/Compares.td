// Integer operations that make a mask: compares, and arithmetic that also sets a flag per lane.

// F4's multiply slot hosts few opcodes, so that listing may be a mistake.
def CompareUnits
    : Placements<[AluSlots, SecondAluSlots, MulUnit.Known, [N2_S0]], [[F4_S2]]>;

multiclass Compare<list<VectorTypeInfo> types, string relation, string predicate,
    CondCode condition> {
  defvar isEquality = !or(!eq(condition, SETEQ), !eq(condition, SETNE));
  foreach v = types in
    let CIntrinsics = SignedAndUnsignedIntrinsics<NAME, v>.CIntrinsics, EquivalentIR = "icmp " #
        predicate,
        isCommutable = isEquality,
        Pattern = [(set v.Mask.Type:$f, (setcc v.Type:$a, v.Type:$b, condition))] in
      def NAME # v.Shape : VectorInstruction<
          [Out<v.Mask, "f">, In<v.Vector, "a">, In<v.Vector, "b">], CompareUnits, 11, OBSERVED,
          "f = a " # relation # " b", "f = pack_mask(a " # relation # " b);">;
}

defm IVP_EQ : Compare<SignedTypes, "==", "eq", SETEQ>;
defm IVP_NEQ : Compare<SignedTypes, "!=", "ne", SETNE>;
defm IVP_LT : Compare<SignedTypes, "<", "slt", SETLT>;
defm IVP_LE : Compare<SignedTypes, "<=", "sle", SETLE>;
defm IVP_LTU : Compare<UnsignedTypes, "<", "ult", SETULT>;
defm IVP_LEU : Compare<UnsignedTypes, "<=", "ule", SETULE>;

def FlagUnits : InferredSlots<AluAddUnits, [F0_S3]>;

multiclass Flagged<list<VectorTypeInfo> types, int arity, string summary, string flag,
    string function,
                   Evidence evidence = OBSERVED, Placements where = FlagUnits> {
  foreach v = types in {
    defvar sources = Sources<v.Vector, arity>;
    let CIntrinsics = SignedAndUnsignedIntrinsics<NAME, v>.CIntrinsics in
      def NAME # v.Shape : VectorInstruction<
          [Out<v.Mask, "f">, Out<v.Vector, "d">] # sources.Operands, where, 11, evidence, summary,
          "f = pack_mask(" # flag # "); d = " # function # "(" # sources.Arguments # ");">;
  }
}

foreach u = ["", "U"] in {
  defvar types = !if(!empty(u), SignedTypes, UnsignedTypes);
  defm IVP_BMAX # u : Flagged<types, 2, "f = a > b; d = max(a, b)", "a > b", "maximum">;
  defm IVP_BMIN # u : Flagged<types, 2, "f = a < b; d = min(a, b)", "a < b", "minimum">;
  defm IVP_BABSSUB # u
      : Flagged<types[0...1], 2, "f = a < b; d = |a - b|", "a < b", "distance", INFERRED>;
}
defm IVP_BABS : Flagged<SignedTypes, 1, "f = a < 0; d = |a|, wrapping", "a < 0", "magnitude",
                        INFERRED, InferredSlots<AluOneSourceUnits, [F3_S0, F6_S0, F7_S0, F0_S3]>>;
defm IVP_BADDNORM : Flagged<[Int16s], 2, "f = a + b overflows; d = a + b, halved where f",
                            "add_overflows(a, b)", "add_normalizing">;
defm IVP_BSUBNORM : Flagged<[Int16s], 2, "f = a - b overflows; d = a - b, halved where f",
                            "subtract_overflows(a, b)", "subtract_normalizing">;

// The published count of its group leaves it no slot, yet its selector is published for this one.
def IVP_BXORABSSUBU2NX8 : VectorInstruction<
    [Out<Mask8, "f">, Out<U8, "d">, In<U8, "a">, In<U8, "b">, In<Mask8, "p">],
    Placements<[[F0_S3]]>, 11, OBSERVED, "f = p ^ (a < b); d = |a - b|",
    "f = p ^ pack_mask(a < b); d = distance(a, b);">;

// Eight hidden masks collect compares, as for a FAST corner test.
defvar FlagStates = [FS0, FS1, FS2, FS3, FS4, FS5, FS6, FS7];

// The count of five slots is published, and that N0 is one of them.
def FlagStateUnits : Placements<[[N0_S3]], [At<3, [F0, F1, F3, F7]>.Slots]>;

foreach n = 0...7 in
  let Writes = [FlagStates[n]] in
    def IVP_FS # n # LTU2NX8 : VectorInstruction<
        [In<U8, "a">, In<U8, "b">], FlagStateUnits, 11, OBSERVED, "FS" # n # " = a < b",
        "unit->fs[" # n # "] = pack_mask(a < b);">;

let Reads = FlagStates in {
  def IVP_BORFS2N : VectorInstruction<[Out<Mask8, "f">], LoadUnitF0AndF1, 11, OBSERVED,
                                      "f = FS0 | ... | FS7", "f = merge_flag_states(unit);">;
  def IVP_BNORFS2N : VectorInstruction<[Out<Mask8, "f">], LoadUnitF0AndF1, 11, OBSERVED,
                                       "f = ~(FS0 | ... | FS7)", "f = ~merge_flag_states(unit);">;
  def IVP_MOVVFS : VectorInstruction<[Out<S8, "d">], InferredSlots<LoadUnit, [F0_S1, N2_S1]>, 11,
                                     INFERRED, "bit k of d = FSk", "d = save_flag_states(unit);">;
}
let Writes = FlagStates in
  def IVP_MOVFSV
      : VectorInstruction<[In<S8, "a">], InferredSlots<AluUnit, [F0_S3, N0_S3]>, 11, INFERRED,
                                     "FSk = bit k of a", "restore_flag_states(unit, a);">;

// A histogram step. That it counts 32 bins a call is a guess from the name: no value is published.
multiclass Histogram<string relation, string isCumulative> {
  foreach m = ["", "M"] in
    foreach z = ["", "Z"] in
      def NAME # m # z # "4NX8" : VectorInstruction<
          [Out<U16, "d">, InOut<Int, "group", 3, 3>, In<U8, "a">, In<U8, "b">] #
              !if(!empty(m), []<Q7Operand>, [In<Mask8, "q">, In<Mask8, "p">]),
          !if(!empty(m), WideAluUnit, Placements<[At<3, [F0, F1, F4, F7]>.Slots]>), 12, UNKNOWN,
          !if(!empty(z), "", "group = 0; ") # "d[i] = how many bytes of a" #
              !if(!empty(m), " and b", " where p and of b where q") # " are " # relation #
              " 32 * group + i; group += 1",
          "d = compute_histogram(&group, " # !if(!empty(z), "false", "true") # ", " # isCumulative #
              ", a, b, " # !if(!empty(m), "ALL_LANES, ALL_LANES", "p, q") # ");">;
}

defm IVP_COUNTEQ : Histogram<"==", "false">;
defm IVP_COUNTLE : Histogram<"<=", "true">;
