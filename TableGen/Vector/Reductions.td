// Reductions to lane 0. What the other lanes of the result hold is not established.
// A mask only picks the inputs: it does not merge into the result.

class Masked<VectorTypeInfo v, bit isMasked> {
  string Letter = !if(isMasked, "T", "");
  list<Q7Operand> Operands = !if(isMasked, [In<v.Mask, "p">], []<Q7Operand>);
  string Lanes = !if(isMasked, "p", "ALL_LANES");
  string Text = !if(isMasked, " where p", "");
}

multiclass Reduce<VectorTypeInfo v, VectorTypeInfo result, string what, string function,
    Evidence evidence,
                  list<bit> maskings = [false, true]> {
  foreach isMasked = maskings in {
    defvar m = Masked<v, isMasked>;
    defvar twin = CIntrinsic<NAME # v.Shape # "U" # m.Letter,
                           [Width<result.Bits>.Unsigned.First, Width<v.Bits>.Unsigned.Vector]>;
    let CIntrinsics = [CIntrinsic<NAME # v.Shape # m.Letter>, twin] in
      def NAME # v.Shape # m.Letter : VectorInstruction<
          [Out<result.First, "d">, In<v.Vector, "a">] # m.Operands, AluUnit, 12,
          !if(!and(isMasked, !ne(v.Bits, 16)), INFERRED, evidence),
          "d[0] = " # what # " of a" # m.Text, "d[0] = " # function # "(a, " # m.Lanes # ");">;
  }
}

defm IVP_RADD : Reduce<Int8s, Int16s, "the sum", "reduce_sum", OBSERVED>,
                Reduce<Int16s, Int32s, "the sum", "reduce_sum", OBSERVED>,
                Reduce<Int32s, Int32s, "the sum", "reduce_sum", OBSERVED>;
defm IVP_RADDU : Reduce<UInt8s, UInt16s, "the sum", "reduce_sum", USAGE>,
                 Reduce<UInt16s, UInt32s, "the sum", "reduce_sum", OBSERVED>;
defm IVP_RADDS : Reduce<Int16s, Int16s, "the saturated sum", "reduce_saturated_sum", OBSERVED>;

multiclass Extreme<string name, string what, string function> {
  foreach v = IntegerTypes in {
    defvar stem = name # !if(v.Vector.IsUnsigned, "U", "");
    defvar is16 = !eq(v.Bits, 16);
    defm NAME # stem : Reduce<v, v, what, "reduce_" # function, !if(is16, OBSERVED, USAGE),
                              !if(is16, [false, true], [false])>;
    let CIntrinsics = SignedAndUnsignedIntrinsics<NAME # "B" # stem, v>.CIntrinsics in
      def NAME # B # stem # v.Shape : VectorInstruction<
          [Out<v.Mask, "f">, Out<v.Vector, "d">, In<v.Vector, "a">], AluUnit, 12,
          !if(is16, OBSERVED, INFERRED), "every lane of d = " # what # " of a; f = a == d",
          "d += reduce_" # function # "(a, ALL_LANES); f = pack_mask(a == d);">;
  }

  foreach v = FloatTypes in
    foreach isMasked = [false, true] in {
      defvar m = Masked<v, isMasked>;
      defvar sources = [In<v.Vector, "a">] # m.Operands;
      defvar value = "reduce_floats(unit, float_" # function # "_number, a, " # m.Lanes # ")";
      let UsesFloatState = true in {
        def NAME # name # NUM # v.Shape # m.Letter : VectorInstruction<
            [Out<v.First, "d">] # sources, FloatUnit, 12, INFERRED,
            "d[0] = " # what # " number in a" # m.Text, "d[0] = " # value # ";">;
        def NAME # B # name # NUM # v.Shape # m.Letter : VectorInstruction<
            [Out<v.Mask, "f">, Out<v.Vector, "d">] # sources, FloatUnit, 12, INFERRED,
            "every lane of d = " # what # " number in a" # m.Text # "; f = a == d" # m.Text,
            "d += " # value # "; f = compare_floats(unit, EQUAL, " # m.Lanes # ", 0, a, d);">;
      }
    }
}

defm IVP_R : Extreme<"MAX", "the largest", "maximum">, Extreme<"MIN", "the smallest", "minimum">;
