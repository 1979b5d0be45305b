// Views of a register, and moves between its lanes and scalars.

defvar VectorViews = SignedTypes # FloatTypes;

class Named<string name> { Instruction Record = !cast<Instruction>(name); }

foreach to = VectorViews in
  foreach from = VectorViews in
    if !ne(from, to) then
      def : Pat<(to.Type (bitconvert from.Type:$a)), (to.Type VEC:$a)>;

foreach value = [0, -1] in
  def : Pat<(v16i32 (splat_vector (i32 value))), (IVP_MOVVINT8 value)>;

// What a lane is once it has left the vector.
class ScalarIn<VectorTypeInfo v> { ValueType Type = !if(!isa<FirstLane>(v.First), i32,
    v.First.Type); }

foreach v = VectorViews in {
  defvar shape = Width<v.Bits>.Signed.Shape;
  def : Pat<(v.Type (splat_vector (ScalarIn<v>.Type (vector_extract v.Type:$a, (i32 imm:$n))))),
            (Named<"IVP_REP" # shape>.Record $a, imm:$n)>;
}

foreach v = SignedTypes in {
  defvar first = Named<"IVP_MOVAV" # v.Bits>.Record;
  def : Pat<(i32 (vector_extract v.Type:$a, (i32 imm:$n))),
            (Named<"IVP_EXTR" # v.Shape>.Record $a, imm:$n)>;
  def : Pat<(i32 (vector_extract v.Type:$a, (i32 0))), (first $a)>;
  def : Pat<(v.Type (scalar_to_vector i32:$a)), (Named<"IVP_MOVVA" # v.Bits>.Record $a)>;
}

def : Pat<(sext_inreg (i32 (vector_extract v64i8:$a, (i32 0))), i8), (IVP_MOVAV8 $a)>;
def : Pat<(sext_inreg (i32 (vector_extract v32i16:$a, (i32 imm:$n))), i16),
          (IVP_EXTRNX16 $a, imm:$n)>;

foreach v = FloatTypes in {
  defvar float = v.First.Type;
  defvar integers = Width<v.Bits>.Signed;
  defvar replicate = Named<"IVP_REP" # integers.Shape>.Record;
  def : Pat<(float (vector_extract v.Type:$a, (i32 0))), (COPY_TO_REGCLASS $a, LANE0)>;
  def : Pat<(float (vector_extract v.Type:$a, (i32 imm:$n))),
            (COPY_TO_REGCLASS (v.Type (replicate $a, imm:$n)), LANE0)>;
  def : Pat<(v.Type (scalar_to_vector float:$a)), (COPY_TO_REGCLASS $a, VEC)>;
  def : Pat<(v.Type (splat_vector float:$a)), (replicate (v.Type (COPY_TO_REGCLASS $a, VEC)), 0)>;
}

def : Pat<(f32 (bitconvert i32:$a)), (COPY_TO_REGCLASS (v16f32 (IVP_MOVVA32 $a)), LANE0)>;
def : Pat<(i32 (bitconvert f32:$a)), (IVP_MOVAV32 (v16f32 (COPY_TO_REGCLASS $a, VEC)))>;
def : Pat<(f32 (bitconvert (i32 (vector_extract v16i32:$a, (i32 0))))),
          (COPY_TO_REGCLASS $a, LANE0)>;
def : Pat<(f32 (bitconvert (i32 (vector_extract v16i32:$a, (i32 imm:$n))))),
          (COPY_TO_REGCLASS (v16f32 (IVP_REPN_2X32 $a, imm:$n)), LANE0)>;
def : Pat<(v16i32 (splat_vector (i32 (bitconvert f32:$a)))),
          (IVP_REPN_2X32 (v16i32 (COPY_TO_REGCLASS $a, VEC)), 0)>;
