// The vector and floating-point coprocessor: what its records add, and one file per family.

// A C intrinsic. Each of Kinds replaces the kind of the next operand of the same register file;
// surplus ones mean nothing. Pointee is what its Address operand points at.
class CIntrinsic<string name, list<RegisterKind> kinds = [], string pointee = "void"> {
  string Name = name;
  list<RegisterKind> Kinds = kinds;
  string Pointee = pointee;
}

class VectorInstruction<list<Q7Operand> operands, Placements placements, int defStage,
                        Evidence evidence, string summary, string semantics>
    : Q7Instruction<operands, placements, defStage, evidence> {
  let Summary = summary;
  let ScalarUseStage = 3;

  // C statements over the operands' names and the functions of lib/semantics. On an UNKNOWN record
  // they are the documented guess, or empty if there is none.
  string Semantics = semantics;

  list<CIntrinsic> CIntrinsics = [CIntrinsic<NAME>];

  // The IR instruction or intrinsic that means exactly the same, applied to the read operands in
  // order. If IsPredicated, it sees neither the old result nor the mask, which select afterwards.
  string EquivalentIR = "";
  bit IsPredicated = false;

  bit UsesFloatState = false; // may read the rounding mode and set the sticky flags

  // LLVM's machine passes take unnamed state for dead or constant. This flag keeps them from
  // moving,
  // merging or dropping its users, and selection lifts it unless the IR ordered the call.
  let mayRaiseFPException = !or(UsesFloatState, !not(!empty(Reads # Writes)));
}

// One of the ways that C sees a vector register.
class VectorTypeInfo<string shape, string sign, int width, RegisterKind vector, RegisterKind mask,
           RegisterKind index, string element, string firstLane> {
  string Shape = shape;         // as mnemonics spell it
  string Suffix = shape # sign; // as intrinsics spell it
  int Bits = width;
  int Bytes = !div(width, 8);
  int Count = !div(512, width);
  string MaskShape = !cond(!eq(width, 8) : "2N", !eq(width, 16) : "N", true : "N_2");
  RegisterKind Vector = vector;
  ValueType Type = vector.Type;
  RegisterKind Mask = mask;
  RegisterKind Index = index;
  RegisterKind First = FirstLane<vector, firstLane>;
  string Element = element;
  string LaneType = !if(vector.IsUnsigned, "u", "s") # width # "x" # Count; // in lib/semantics
}

def Int8s : VectorTypeInfo<"2NX8", "", 8, S8, Mask8, S8, "int8_t", "xb_int8">;
def Int16s : VectorTypeInfo<"NX16", "", 16, S16, Mask16, S16, "int16_t", "xb_int16">;
def Int32s : VectorTypeInfo<"N_2X32", "", 32, S32, Mask32, S32, "int32_t", "xb_int32v">;
def UInt8s : VectorTypeInfo<"2NX8", "U", 8, U8, Mask8, S8, "uint8_t", "xb_int8U">;
def UInt16s : VectorTypeInfo<"NX16", "U", 16, U16, Mask16, S16, "uint16_t", "xb_int16U">;
def UInt32s : VectorTypeInfo<"N_2X32", "U", 32, U32, Mask32, S32, "uint32_t", "xb_int32Uv">;
def Halves
    : VectorTypeInfo<"NXF16", "", 16, F16, Mask16, S16, "xb_f16", "xb_f16"> { let First = Half; }
def Singles
    : VectorTypeInfo<"N_2XF32", "", 32, F32, Mask32, S32, "float", "xtfloat"> { let First =
        Single; }

defvar SignedTypes = [Int8s, Int16s, Int32s];
defvar UnsignedTypes = [UInt8s, UInt16s, UInt32s];
defvar IntegerTypes = !listconcat(SignedTypes, UnsignedTypes);
defvar FloatTypes = [Halves, Singles];
defvar AllVectorTypes = !listconcat(IntegerTypes, FloatTypes);

// The vector types with lanes of one width, the signed and unsigned integer ones first.
class Width<int width> {
  list<VectorTypeInfo> TypeInfos = !filter(v, AllVectorTypes, !eq(v.Bits, width));
  VectorTypeInfo Signed = TypeInfos[0];
  VectorTypeInfo Unsigned = TypeInfos[1];
}

// An intrinsic whose masks and first few vectors are seen through one vector type.
class Retyped<string name, VectorTypeInfo v, int vectors = 4, string pointee = "void">
    : CIntrinsic<name, !listsplat(v.Vector, vectors) # [v.Mask, v.Mask], pointee>;

// The plain name, and the one with a U after the shape that takes unsigned vectors.
class SignedAndUnsignedIntrinsics<string stem, VectorTypeInfo v, string tail = "", int vectors =
    4> {
  list<CIntrinsic> CIntrinsics = [
      CIntrinsic<stem # v.Shape # tail>,
      Retyped<stem # v.Shape # "U" # tail, Width<v.Bits>.Unsigned, vectors>];
}

// One intrinsic for each vector type, where the lanes' values do not matter.
class PerVectorType<string stem, list<VectorTypeInfo> types, string tail = "", int vectors = 4> {
  list<CIntrinsic> CIntrinsics = !foreach(v, types, Retyped<stem # v.Suffix # tail, v, vectors>);
}

include "Vector/Placements.td"
include "Vector/Arithmetic.td"
include "Vector/Compares.td"
include "Vector/Masks.td"
include "Vector/Shifts.td"
include "Vector/Multiplies.td"
include "Vector/Accumulators.td"
include "Vector/Divides.td"
include "Vector/Reductions.td"
include "Vector/Moves.td"
include "Vector/Selects.td"
include "Vector/Memory.td"
include "Vector/Streams.td"
include "Vector/Gathers.td"
include "Vector/Float.td"
include "Vector/FloatConversions.td"
