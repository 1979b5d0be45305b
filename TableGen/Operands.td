// What an operand holds, and which way it flows.

class Kind {
  string CType = "";   // as intrinsics spell it
  int UseStage = -1;   // -1: the instruction's
  int DefStage = -1;
  int UpdateStage = -1; // the use stage when the operand is also written; -1: UseStage
}

class RegisterKind<RegisterClass class_, ValueType type, string cType> : Kind {
  RegisterClass Class = class_;
  Q7File File = !cast<Q7File>("FILE_" # !if(!eq(class_, LANE0), "VEC",
                                                        !cast<string>(class_)));
  ValueType Type = type;
  bit IsPointer = false;
  bit IsUnsigned = !ge(!find(cType, "U"), 0);
  let CType = cType;
}

def Int : RegisterKind<AR, i32, "int">;
def Flag : RegisterKind<BR, i32, "xtbool">;

// Address arithmetic happens in stage 1.
let UseStage = 1, DefStage = 1 in {
  def Displacement : RegisterKind<AR, i32, "int">;
  def Address : RegisterKind<AR, i32, "void *"> { let IsPointer = true; }
}

def S8 : RegisterKind<VEC, v64i8, "xb_vec2Nx8">;
def U8 : RegisterKind<VEC, v64i8, "xb_vec2Nx8U">;
def S16 : RegisterKind<VEC, v32i16, "xb_vecNx16">;
def U16 : RegisterKind<VEC, v32i16, "xb_vecNx16U">;
def S32 : RegisterKind<VEC, v16i32, "xb_vecN_2x32v">;
def U32 : RegisterKind<VEC, v16i32, "xb_vecN_2x32Uv">;
def F16 : RegisterKind<VEC, v32f16, "xb_vecNxf16">;
def F32 : RegisterKind<VEC, v16f32, "xb_vecN_2xf32">;
def Half : RegisterKind<LANE0, f16, "xb_f16">;
def Single : RegisterKind<LANE0, f32, "xtfloat">;

// A vector of which C sees lane 0 alone, as a scalar.
class FirstLane<RegisterKind vector, string cType> : RegisterKind<VEC, vector.Type, cType>;

// A mask has one bit per byte, so wider lanes have 2 or 4 equal bits.
def Mask8 : RegisterKind<VBOOL, v64i1, "vbool2N">;
def Mask16 : RegisterKind<VBOOL, v32i1, "vboolN">;
def Mask32 : RegisterKind<VBOOL, v16i1, "vboolN_2">;
def Mask1 : RegisterKind<VBOOL, v1i1, "vbool1">;

// The accumulate port is two stages later than the read-out port.
let UpdateStage = 12 in {
  def Acc24 : RegisterKind<WVEC, AccumulatorCarrier, "xb_vec2Nx24">;
  def Acc48 : RegisterKind<WVEC, AccumulatorCarrier, "xb_vecNx48">;
  def Acc64 : RegisterKind<WVEC, AccumulatorCarrier, "xb_vecN_2x64w">;
}

let UseStage = 9, DefStage = 9 in
  def LoadAlign : RegisterKind<VALIGN, AlignCarrier, "valign">;
let UseStage = 10, DefStage = 10 in
  def StoreAlign : RegisterKind<VALIGN, AlignCarrier, "valign">;

let DefStage = 12 in {
  def Factors32 : RegisterKind<PR, FactorCarrier, "xb_int32pr">;
  def Factors64 : RegisterKind<PR, FactorCarrier, "xb_int64pr">;
}
def Gathered : RegisterKind<GVR, GatherCarrier, "xb_gsr">;

// What a code address is relative to.
class Origin;
def ABSOLUTE : Origin;
def NEXT_WORD : Origin;    // pc + 4
def CALL_WORD : Origin;    // (pc & ~3) + 4
def LITERAL_WORD : Origin; // (pc + 3) & ~3

// The field holds (value - Bias) / Step, negated if Negated, in as many bits as the range needs.
class Immediate<int min, int max, int step> : Kind {
  int Min = min;
  int Max = max;
  int Step = step;
  int Bias = 0;
  bit Negated = false;
  list<int> Choices = []; // if set, the only values; the field holds the index
  Origin RelativeTo = ABSOLUTE;
  let CType = "int";
}

class Imm<int min, int max, int step = 1>
    : Immediate<min, max, step>, Operand<i32>,
      ImmLeaf<i32, "return Imm >= " # min # " && Imm <= " # max # " && Imm % " # step # " == 0;">;

class OneOf<list<int> values>
    : Immediate<!foldl(!head(values), values, low, v, !if(!lt(v, low), v, low)),
                !foldl(!head(values), values, high, v, !if(!gt(v, high), v, high)), 1>,
      Operand<i32>,
      ImmLeaf<i32, "return llvm::is_contained({" # !interleave(values, ", ") # "}, Imm);"> {
  let Choices = values;
}

class Label<int min, int max, int step = 1, Origin origin = NEXT_WORD>
    : Immediate<min, max, step>, Operand<OtherVT> {
  let RelativeTo = origin;
}

class Q7Operand<Kind kind, string name, bit isRead, bit isWritten, int useStage, int defStage> {
  Kind OperandKind = kind;
  string Name = name;
  bit IsRead = isRead;
  bit IsWritten = isWritten;
  int UseStage = useStage; // -1: the kind's
  int DefStage = defStage;
  DAGOperand ForLLVM = !if(!isa<RegisterKind>(kind), !cast<RegisterKind>(kind).Class,
                           !cast<DAGOperand>(kind));
}

class In<Kind kind, string name, int use = -1> : Q7Operand<kind, name, true, false, use, -1>;
class Out<Kind kind, string name, int def_ = -1> : Q7Operand<kind, name, false, true, -1, def_>;
class InOut<Kind kind, string name, int use = -1, int def_ = -1>
    : Q7Operand<kind, name, true, true, use, def_>;
