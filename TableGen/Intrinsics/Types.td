// The types of the C dialect. Operand kinds refer to them by name.

class CKind;
def C_VOID : CKind;
def C_POINTER : CKind;
def C_SCALAR : CKind;
def C_VECTOR : CKind;
def C_NARROW : CKind;      // half a vector in memory, a whole one in a register
def C_ACCUMULATOR : CKind;
def C_MASK : CKind;
def C_OPAQUE : CKind;

// Shape is the type's part of an intrinsic's name, without the U. Bits are a lane's in memory.
class CType<string name, CKind kind, string shape = "", int lanes = 0, int width = 0,
    int valueBits = width> {
  string Name = name;
  CKind Kind = kind;
  string Shape = shape;
  int Lanes = lanes;
  int Bits = width;
  int ValueBits = valueBits;
  bit IsSigned = !and(!lt(!find(name, "U"), 0), !gt(width, 1));
  bit IsFloat = !ge(!find(shape, "F"), 0);
}

def : CType<"void", C_VOID>;
def : CType<"void *", C_POINTER>;
def : CType<"int", C_SCALAR, "", 0, 32>;

foreach u = ["", "U"] in {
  def : CType<"xb_vec2Nx8" # u, C_VECTOR, "2NX8", 64, 8>;
  def : CType<"xb_vecNx16" # u, C_VECTOR, "NX16", 32, 16>;
  def : CType<"xb_vecN_2x32" # u # "v", C_VECTOR, "N_2X32", 16, 32>;
  def : CType<"xb_vecNx8" # u, C_NARROW, "NX8", 32, 8>;
  def : CType<"xb_vecN_2x16" # u, C_NARROW, "N_2X16", 16, 16>;
  def : CType<"xb_int8" # u, C_SCALAR, "8", 0, 8>;
  def : CType<"xb_int16" # u, C_SCALAR, "16", 0, 16>;
  def : CType<"xb_int32" # u # "v", C_SCALAR, "32", 0, 32>;
}

def : CType<"xb_vecNxf16", C_VECTOR, "NXF16", 32, 16>;
def : CType<"xb_vecN_2xf32", C_VECTOR, "N_2XF32", 16, 32>;
def : CType<"xb_vecN_2xf16", C_NARROW, "N_2XF16", 16, 16>;
def : CType<"xb_f16", C_SCALAR, "F16", 0, 16>;
def : CType<"xtfloat", C_SCALAR, "F32", 0, 32>;

def : CType<"xb_vec2Nx24", C_ACCUMULATOR, "2NX24", 64, 32, 24>;
def : CType<"xb_vecNx48", C_ACCUMULATOR, "NX48", 32, 64, 48>;
def : CType<"xb_vecN_2x64w", C_ACCUMULATOR, "N_2X64W", 16, 64>;

def : CType<"vbool2N", C_MASK, "2N", 64, 1>;
def : CType<"vboolN", C_MASK, "N", 32, 1>;
def : CType<"vboolN_2", C_MASK, "N_2", 16, 1>;
def : CType<"vbool1", C_SCALAR, "", 0, 1>;

// Their lanes only give them a size and tell them apart.
def : CType<"valign", C_OPAQUE, "", 8, 64>;
def : CType<"xb_gsr", C_OPAQUE, "", 16, 32>;

def : CType<"xb_int32pr", C_SCALAR, "", 0, 32>;
def : CType<"xb_int64pr", C_SCALAR, "", 0, 64>;
