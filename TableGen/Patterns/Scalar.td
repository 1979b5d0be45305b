// Scalar constants, addresses, loads, stores and bit fields.

// A base register or frame index, and an offset that is a multiple of bytes up to reach * bytes.
class BaseOffset<int bytes, int reach>
    : ComplexPattern<i32, 2, "selectBaseOffset<" # bytes # ", " # reach # ">", [], [], 1>;

class Transformed<string value> : SDNodeXForm<imm,
  "[[maybe_unused]] int64_t Imm = N->getSExtValue(); " #
  "return CurDAG->getSignedTargetConstant(int32_t(" # value # "), SDLoc(N), MVT::i32);">;

def : Pat<(i32 imm:$value), (LOAD_CONSTANT imm:$value)>;

// Any 16-bit addend is an addmi and an addi.
def SplitAddend : PatLeaf<(i32 imm), [{
  int64_t Imm = N->getSExtValue();
  return N->hasOneUse() && !isInt<12>(Imm) && Imm % 256 && isInt<16>(Imm + 128);
}]>;
def : Pat<(add i32:$s, SplitAddend:$imm),
          (ADDI (ADDMI $s, (Transformed<"Imm - int8_t(Imm)"> imm:$imm)),
                (Transformed<"int8_t(Imm)"> imm:$imm))>;

multiclass ScalarLoads<Instruction instruction, list<PatFrags> loads> {
  foreach load = loads in
    def : Pat<(i32 (load (BaseOffset<!cast<Q7Instruction>(instruction).AccessBytes, 255> i32:$s,
        i32:$off))),
              (instruction $s, $off)>;
}
defm : ScalarLoads<L8UI, [zextloadi8, extloadi8, atomic_load_azext_8]>;
defm : ScalarLoads<L16UI, [zextloadi16, extloadi16, atomic_load_azext_16]>;
defm : ScalarLoads<L16SI, [sextloadi16]>;
defm : ScalarLoads<L32I, [load, atomic_load_nonext_32]>;

multiclass ScalarStores<Instruction instruction, list<PatFrags> stores> {
  foreach store = stores in
    def : Pat<(store i32:$t, (BaseOffset<!cast<Q7Instruction>(instruction).AccessBytes, 255> i32:$s,
        i32:$off)),
              (instruction $t, $s, $off)>;
}
defm : ScalarStores<S8I, [truncstorei8, atomic_store_8]>;
defm : ScalarStores<S16I, [truncstorei16, atomic_store_16]>;
defm : ScalarStores<S32I, [store, atomic_store_32]>;

def : Pat<(atomic_fence (timm), (timm)), (MEMW)>;
def : Pat<(trap), (ILL)>;
def : Pat<(debugtrap), (BREAK 1, 15)>;

// Two shifts are shorter than a wide mask, but cannot be hoisted out of a loop as it can.
class ShiftedAway<string condition> : PatLeaf<(i32 imm),
  "uint32_t Imm = N->getZExtValue(); return CurDAG->shouldOptForSize() && N->hasOneUse() && " #
      condition # ";">;
defvar HighBits = (Transformed<"llvm::countl_zero(uint32_t(Imm))"> imm:$mask);
def : Pat<(and i32:$s, ShiftedAway<"isMask_32(Imm) && Imm >> 16 && ~Imm">:$mask), (SRLI (SLLI $s,
    HighBits), HighBits)>;
defvar LowBits = (Transformed<"llvm::countr_zero(uint32_t(Imm))"> imm:$mask);
def : Pat<(and i32:$s, ShiftedAway<"isMask_32(~Imm) && ~Imm >> 11 && Imm">:$mask), (SLLI (SRAI $s,
    LowBits), LowBits)>;

def : Pat<(sext_inreg i32:$s, i8), (SEXT $s, 7)>;
def : Pat<(sext_inreg i32:$s, i16), (SEXT $s, 15)>;

foreach width = 7...22 in {
  defvar high = !sub(!shl(1, width), 1);
  defvar low = !sub(-1, high);
  def : Pat<(smin (smax i32:$s, (i32 low)), (i32 high)), (CLAMPS $s, width)>;
  def : Pat<(smax (smin i32:$s, (i32 high)), (i32 low)), (CLAMPS $s, width)>;
}

// The 16-bit multiplies also fit slot 2.
def FitsSigned16 : PatLeaf<(i32 AR:$s), "return CurDAG->ComputeNumSignBits(Op) > 16;">;
def FitsUnsigned16
    : PatLeaf<(i32 AR:$s), "return CurDAG->computeKnownBits(Op).countMaxActiveBits() <= 16;">;
def : Pat<(mul FitsSigned16:$s, FitsSigned16:$t), (MUL16S $s, $t)>;
def : Pat<(mul FitsUnsigned16:$s, FitsUnsigned16:$t), (MUL16U $s, $t)>;
