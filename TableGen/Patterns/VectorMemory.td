// Aligned loads and stores of vectors, masks and single lanes.

class AddressFor<string name> {
  Q7Instruction Record = !cast<Q7Instruction>(name # "_I");
  defvar reach = !div(!cast<Immediate>(Record.Operands[2].OperandKind).Max, Record.AccessBytes);
  dag Address = (BaseOffset<Record.AccessBytes, reach> i32:$p, i32:$off);
}
class Loads<ValueType type, PatFrag load, string name>
    : Pat<(type (load AddressFor<name>.Address)), (AddressFor<name>.Record $p, $off)>;
class Stores<dag value, PatFrag store, string name, dag stored>
    : Pat<(store value, AddressFor<name>.Address), (AddressFor<name>.Record stored, $p, $off)>;
class Replicates<VectorTypeInfo v, ValueType scalar, PatFrag load,
                 string name = "IVP_LSR" # Width<v.Bits>.Signed.Shape>
    : Pat<(v.Type (splat_vector (scalar (load AddressFor<name>.Address)))),
          (AddressFor<name>.Record $p, $off)>;

foreach v = VectorViews in {
  def : Loads<v.Type, load, "IVP_LV2NX8">;
  def : Stores<(v.Type VEC:$a), store, "IVP_SV2NX8", (v.Type VEC:$a)>;
}

foreach v = SignedTypes in {
  def : Loads<v.Mask.Type, load, "IVP_LB" # v.MaskShape>;
  def : Stores<(v.Mask.Type VBOOL:$a), store, "IVP_SB" # v.MaskShape, (v.Mask.Type VBOOL:$a)>;
}

class Fragment<string name> { PatFrag Record = !cast<PatFrag>(name); }

// Lanes that are half as wide in memory. The signed stores saturate.
multiclass HalfWidth<VectorTypeInfo v, string shape> {
  defvar width = !div(v.Bits, 2);
  defvar store = Fragment<"truncstorevi" # width>.Record;
  defvar high = (v.Type (splat_vector (i32 !sub(!shl(1, !sub(width, 1)), 1))));
  defvar low = (v.Type (splat_vector (i32 !sub(0, !shl(1, !sub(width, 1))))));
  def : Loads<v.Type, Fragment<"sextloadvi" # width>.Record, "IVP_LV" # shape # "S">;
  def : Loads<v.Type, Fragment<"zextloadvi" # width>.Record, "IVP_LV" # shape # "U">;
  def : Loads<v.Type, Fragment<"extloadvi" # width>.Record, "IVP_LV" # shape # "U">;
  def : Stores<(v.Type VEC:$a), store, "IVP_SV" # shape # "U", (v.Type VEC:$a)>;
  def : Stores<(smin (smax v.Type:$a, low), high), store, "IVP_SV" # shape # "S", (v.Type VEC:$a)>;
  def : Stores<(smax (smin v.Type:$a, high), low), store, "IVP_SV" # shape # "S", (v.Type VEC:$a)>;
}
defm : HalfWidth<Int16s, "NX8">;
defm : HalfWidth<Int32s, "N_2X16">;

// One lane goes to or from memory without passing through an address register.
multiclass LaneAccesses<VectorTypeInfo v, list<PatFrag> loads, PatFrag store, ValueType type,
                        RegisterClass class_> {
  foreach load = loads in
    def : Replicates<v, i32, load>;
  defvar replicate = Named<"IVP_REP" # v.Shape>.Record;
  def : Stores<(i32 (vector_extract v.Type:$a, (i32 0))), store, "IVP_SS" # v.Shape,
               (type (COPY_TO_REGCLASS $a, class_))>;
  def : Stores<(i32 (vector_extract v.Type:$a, (i32 imm:$n))), store, "IVP_SS" # v.Shape,
               (type (COPY_TO_REGCLASS (v.Type (replicate $a, imm:$n)), class_))>;
}
defm : LaneAccesses<Int8s, [extloadi8, sextloadi8, zextloadi8], truncstorei8, v64i8, VEC>;
defm : LaneAccesses<Int16s, [extloadi16, sextloadi16, zextloadi16], truncstorei16, v32i16, VEC>;
defm : LaneAccesses<Int32s, [load], store, f32, LANE0>;

// A conversion to a narrow integer comes with a promise about its upper bits.
def bits_of : PatFrags<(ops node:$a), [(i32 (bitconvert node:$a)),
                       (assertsext (i32 (bitconvert node:$a))),
                                       (assertzext (i32 (bitconvert node:$a)))]>;

def : Replicates<Singles, f32, load>;
def : Loads<f32, load, "IVP_LSN_2X32">;
def : Stores<(f32 LANE0:$a), store, "IVP_SSN_2X32", (f32 LANE0:$a)>;
def : Stores<(i32 (bitconvert f32:$a)), store, "IVP_SSN_2X32", (f32 LANE0:$a)>;
def : Stores<(bits_of f32:$a), truncstorei16, "IVP_SSNX16", (v16f32 (COPY_TO_REGCLASS $a, VEC))>;
def : Stores<(bits_of f32:$a), truncstorei8, "IVP_SS2NX8", (v16f32 (COPY_TO_REGCLASS $a, VEC))>;
def : Pat<(f32 (bitconvert (i32 (sextloadi16 AddressFor<"IVP_LSN_2X16S">.Address)))),
          (COPY_TO_REGCLASS (v16f32 (IVP_LSN_2X16S_I $p, $off)), LANE0)>;

def : Replicates<Halves, f16, load>;
def : Pat<(f16 (load AddressFor<"IVP_LSNX16">.Address)),
          (COPY_TO_REGCLASS (v32f16 (IVP_LSNX16_I $p, $off)), LANE0)>;
def : Stores<(f16 LANE0:$a), store, "IVP_SSNX16", (v32f16 (COPY_TO_REGCLASS $a, VEC))>;
