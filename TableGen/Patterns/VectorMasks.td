// Compares, mask logic and selects, in the shapes that the records' own patterns leave out.

foreach mask = [v32i1, v16i1, v1i1] in {
  def : Pat<(and mask:$a, mask:$b), (IVP_ANDB $a, $b)>;
  def : Pat<(or mask:$a, mask:$b), (IVP_ORB $a, $b)>;
  def : Pat<(xor mask:$a, mask:$b), (IVP_XORB $a, $b)>;
}
foreach mask = [v32i1, v16i1] in {
  def : Pat<(vnot mask:$a), (IVP_NOTB $a)>;
  def : Pat<(and_not mask:$a, mask:$b), (IVP_ANDNOTB $a, $b)>;
  def : Pat<(or_not mask:$a, mask:$b), (IVP_ORNOTB $a, $b)>;
}
foreach mask = [v64i1, v32i1, v16i1, v1i1] in {
  def : Pat<(mask (splat_vector (i32 0))), (IVP_LTR2NI 0)>;
  def : Pat<(mask (splat_vector (i32 1))), (IVP_LTR2NI 64)>;
  def : Pat<(vselect mask:$p, mask:$a, mask:$b),
            (IVP_ORB (mask (IVP_ANDB $a, $p)), (mask (IVP_ANDNOTB $b, $p)))>;
}

foreach v = !listremove(VectorViews, [Int8s]) in
  def : Pat<(vselect v.Mask.Type:$p, v.Type:$a, v.Type:$b), (IVP_MOV2NX8T $a, $b, $p)>;

class Compares<VectorTypeInfo v, CondCode condition, dag instruction>
    : Pat<(v.Mask.Type (setcc v.Type:$a, v.Type:$b, condition)), instruction>;
class Mirrors<VectorTypeInfo v, CondCode condition, string name>
    : Compares<v, condition, (Named<"IVP_" # name # v.Shape>.Record $b, $a)>;

foreach v = SignedTypes in {
  def : Mirrors<v, SETGT, "LT">;
  def : Mirrors<v, SETGE, "LE">;
  def : Mirrors<v, SETUGT, "LTU">;
  def : Mirrors<v, SETUGE, "LEU">;

  defvar zeros = (v.Type (IVP_MOVVINT8 0));
  defvar one = !if(!eq(v, Int32s), (v.Type (IVP_MOVVA32 (MOVI 1))),
                   (v.Type (!cast<Instruction>("IVP_MOVVINT" # !if(!eq(v, Int8s), 8, 16)) 1)));
  foreach extend = [zext, sext, anyext] in {
    defvar truth = !if(!eq(extend, zext), one, (v.Type (IVP_MOVVINT8 -1)));
    def : Pat<(v.Type (extend v.Mask.Type:$p)), (IVP_MOV2NX8T truth, zeros, $p)>;
    def : Pat<(v.Type (extend (vnot v.Mask.Type:$p))), (IVP_MOV2NX8T zeros, truth, $p)>;
  }
  def : Pat<(v.Mask.Type (trunc v.Type:$a)), (Named<"IVP_EXTBI" # v.Shape>.Record $a, 0)>;
}

foreach v = FloatTypes in {
  def : Mirrors<v, SETOGT, "OLT">;
  def : Mirrors<v, SETOGE, "OLE">;
  def : Mirrors<v, SETUGT, "ULT">;
  def : Mirrors<v, SETUGE, "ULE">;
  def : Mirrors<v, SETGT, "OLT">;
  def : Mirrors<v, SETGE, "OLE">;
  def : Mirrors<v, SETEQ, "OEQ">;
  def : Mirrors<v, SETNE, "UNEQ">;
  def : Compares<v, SETLT, (Named<"IVP_OLT" # v.Shape>.Record $a, $b)>;
  def : Compares<v, SETLE, (Named<"IVP_OLE" # v.Shape>.Record $a, $b)>;
  def : Compares<v, SETONE, (IVP_NOTB (v.Mask.Type (Named<"IVP_UEQ" # v.Shape>.Record $a, $b)))>;
  def : Compares<v, SETO, (IVP_NOTB (v.Mask.Type (Named<"IVP_UN" # v.Shape>.Record $a, $b)))>;
}

// The operation is on the false side: inverting the mask takes a load slot, and spares an ALU slot.
multiclass PredicatedOnFalse<string name, SDPatternOperator node, list<VectorTypeInfo> types> {
  foreach v = types in
    def : Pat<(vselect v.Mask.Type:$p, v.Type:$old, (node v.Type:$a, v.Type:$b)),
              (Named<name # v.Shape # "T">.Record $old, $a, $b, (v.Mask.Type (IVP_NOTB $p)))>;
}
defm : PredicatedOnFalse<"IVP_ADD", add, SignedTypes>;
defm : PredicatedOnFalse<"IVP_SUB", sub, SignedTypes>;
defm : PredicatedOnFalse<"IVP_ADDS", saddsat, [Int16s]>;
defm : PredicatedOnFalse<"IVP_SUBS", ssubsat, [Int16s]>;
defm : PredicatedOnFalse<"IVP_MIN", smin, [Int16s]>;
defm : PredicatedOnFalse<"IVP_MAX", smax, [Int16s]>;
defm : PredicatedOnFalse<"IVP_MINU", umin, [Int16s]>;
defm : PredicatedOnFalse<"IVP_MAXU", umax, [Int16s]>;
def : Pat<(vselect v32i1:$p, v32i16:$old, (negated v32i16:$a)),
          (IVP_NEGNX16T $old, $a, (v32i1 (IVP_NOTB $p)))>;
def : Pat<(vselect v32i1:$p, v32i16:$old, (negated_saturating v32i16:$a)),
          (IVP_NEGSNX16T $old, $a, (v32i1 (IVP_NOTB $p)))>;

// Counting true lanes: the combiner adds the extended mask.
foreach v = SignedTypes in {
  defvar ones = (v.Type (IVP_MOVVINT8 -1));
  defvar add_where = Named<"IVP_ADD" # v.Shape # "T">.Record;
  defvar subtract_where = Named<"IVP_SUB" # v.Shape # "T">.Record;
  def : Pat<(add v.Type:$a, (zext v.Mask.Type:$p)), (subtract_where $a, $a, ones, $p)>;
  def : Pat<(sub v.Type:$a, (sext v.Mask.Type:$p)), (subtract_where $a, $a, ones, $p)>;
  def : Pat<(add v.Type:$a, (sext v.Mask.Type:$p)), (add_where $a, $a, ones, $p)>;
  def : Pat<(sub v.Type:$a, (zext v.Mask.Type:$p)), (add_where $a, $a, ones, $p)>;
}
