// Floating-point operations that an instruction does under another name.

multiclass NamedPattern<VectorTypeInfo v, SDPatternOperator node, string name, int arity> {
  foreach isScalar = [false, true] in {
    defvar sources = Sources<!if(isScalar, v.First, v.Vector), arity, node>;
    defvar record = Named<!if(isScalar, name # ScalarOf<v>.Suffix, "IVP_" # name # v.Shape)>.Record;
    def : Pat<sources.Tree, !setdagop(sources.Tree, record)>;
  }
}

foreach v = FloatTypes in {
  defm : NamedPattern<v, fnearbyint, "FIRINT", 1>;

  defvar less = Named<"IVP_MIN" # v.Shape>.Record;
  defvar greater = Named<"IVP_MAX" # v.Shape>.Record;
  defvar operands = (ops v.Type:$a, v.Type:$b);
  def : Pat<(vselect (v.Mask.Type !setdagop(operands, setolt)), v.Type:$a, v.Type:$b),
            (less $a, $b)>;
  def : Pat<(vselect (v.Mask.Type !setdagop(operands, setogt)), v.Type:$b, v.Type:$a),
            (less $b, $a)>;
  def : Pat<(vselect (v.Mask.Type !setdagop(operands, setogt)), v.Type:$a, v.Type:$b),
            (greater $a, $b)>;
  def : Pat<(vselect (v.Mask.Type !setdagop(operands, setolt)), v.Type:$b, v.Type:$a),
            (greater $b, $a)>;

  defvar integers = Width<v.Bits>.Signed;
  defvar digits = !if(!eq(v.Bits, 16), "16", "");
  foreach u = ["", "U"] in {
    defvar to_float = !if(!empty(u), sint_to_fp, uint_to_fp);
    defvar to_integer = !if(!empty(u), fp_to_sint, fp_to_uint);
    def : Pat<(v.Type (to_float integers.Type:$a)),
              (Named<"IVP_" # u # "FLOAT" # digits # integers.Shape>.Record $a, 0)>;
    def : Pat<(integers.Type (to_integer v.Type:$a)),
              (Named<"IVP_" # u # "TRUNC" # digits # v.Shape>.Record $a, 0)>;
  }
}
