// Scalar arithmetic, logic, constants and conditional moves.

def Simm8 : Imm<-128, 127>;
def Simm8x256 : Imm<-32768, 32512, 256>;
def Simm12 : Imm<-2048, 2047>;
def Uimm16 : Imm<0, 65535>;
def SignBit : Imm<7, 22> { let Bias = 7; }

class ScalarBinary<SDPatternOperator node, string summary, Placements placements = ScalarAlu,
                   int defStage = 4> : ScalarInstruction<RST, placements, defStage, summary> {
  let Pattern = [(set i32:$r, (node i32:$s, i32:$t))];
}

class Scaled<SDPatternOperator op, int shift>
    : PatFrag<(ops node:$s, node:$t), (op (shl node:$s, (i32 shift)), node:$t)>;

def DisjointOr : PatFrag<(ops node:$s, node:$t), (or node:$s, node:$t),
                         "return CurDAG->isADDLike(SDValue(N, 0));">;
def AddLike
    : PatFrags<(ops node:$s, node:$t), [(add node:$s, node:$t), (DisjointOr node:$s, node:$t)]>;

let isCommutable = true in {
  let EarlyForm = "ADD_A", NarrowForm = "ADD_N" in
    def ADD : ScalarBinary<add, "r = s + t">;
  def AND : ScalarBinary<and, "r = s & t">;
  def OR : ScalarBinary<or, "r = s | t">;
  def XOR : ScalarBinary<xor, "r = s ^ t">;
  def MIN : ScalarBinary<smin, "r = min(s, t), signed", ScalarAlu, 5>;
  def MAX : ScalarBinary<smax, "r = max(s, t), signed", ScalarAlu, 5>;
  def MINU : ScalarBinary<umin, "r = min(s, t), unsigned", ScalarAlu, 5>;
  def MAXU : ScalarBinary<umax, "r = max(s, t), unsigned", ScalarAlu, 5>;
}
let EarlyForm = "SUB_A" in
  def SUB : ScalarBinary<sub, "r = s - t">;
foreach shift = 1...3 in {
  defvar scale = !shl(1, shift);
  def ADDX#scale : ScalarBinary<Scaled<AddLike, shift>, "r = " # scale # " * s + t">;
  def SUBX#scale : ScalarBinary<Scaled<sub, shift>, "r = " # scale # " * s - t">;
}
def SALT : ScalarBinary<setlt, "r = s < t, signed">;
def SALTU : ScalarBinary<setult, "r = s < t, unsigned">;

class ScalarUnary<SDPatternOperator node, string summary>
    : ScalarInstruction<[Out<Int, "r">, In<Int, "t">], ScalarAlu, 4, summary> {
  let Pattern = [(set i32:$r, (node i32:$t))];
}
def NEG : ScalarUnary<ineg, "r = -t">;
def ABS : ScalarUnary<abs, "r = |t|">;

class AddImmediate<Imm range, Placements placements = ScalarAnywhere>
    : ScalarInstruction<[Out<Int, "t">, In<Int, "s">, In<range, "imm">], placements, 4,
                        "t = s + imm">;
foreach form = [["ADDI", "Simm8"], ["ADDMI", "Simm8x256"]] in {
  defvar range = !cast<Imm>(form[1]);
  def form[0] : AddImmediate<range> {
    let Pattern = [(set i32:$t, (AddLike i32:$s, range:$imm))];
    let EarlyForm = !if(!eq(range, Simm8), "ADDI_A", "");
    let NarrowForm = !if(!eq(range, Simm8), "ADDI_N", "");
    let isReMaterializable = true;
    let isAsCheapAsAMove = true;
  }
}

let isReMaterializable = true, isAsCheapAsAMove = true, isMoveImm = true, NarrowForm = "MOVI_N",
    Pattern = [(set i32:$t, Simm12:$imm)] in
  def MOVI : ScalarInstruction<[Out<Int, "t">, In<Simm12, "imm">],
                               AloneOr<[ScalarAlu.Guessed, ScalarSlot3]>, 1, "t = imm">;
def CONST16 : ScalarInstruction<[InOut<Int, "t", 3>, In<Uimm16, "imm">],
                                AloneOr<[ScalarSlot0, [N0_S0, N1_S0]]>, 4, "t = t << 16 | imm">;

class ConditionalMove<string condition>
    : ScalarInstruction<[InOut<Int, "r">, In<Int, "s">, In<Int, "t">], ScalarAlu, 4,
                        "if (t " # condition # " 0) r = s"> {
  let isCommutable = true; // with the condition inverted
}
def MOVEQZ : ConditionalMove<"=="> { let InverseForm = "MOVNEZ"; }
def MOVNEZ : ConditionalMove<"!="> { let InverseForm = "MOVEQZ"; }
def MOVLTZ : ConditionalMove<"<"> { let InverseForm = "MOVGEZ"; }
def MOVGEZ : ConditionalMove<">="> { let InverseForm = "MOVLTZ"; }

// The stage-1 forms: their results reach an address at once, but they need their inputs early.
let ScalarUseStage = 1, DefStage = 1, Basis = INFERRED in {
  def ADD_A : ScalarInstruction<RST, ScalarAnywhere, 1, "r = s + t">;
  def SUB_A : ScalarInstruction<RST, ScalarAnywhere, 1, "r = s - t">;
  def ADDI_A : AddImmediate<Simm8>;
  def MOV_A : ScalarInstruction<[Out<Int, "t">, In<Int, "s">], ScalarAnywhere, 1, "t = s">;
}

defvar AtSignBit = [Out<Int, "r">, In<Int, "s">, In<SignBit, "b">];
def SEXT : ScalarInstruction<AtSignBit, ScalarShifter, 4, "r = s sign-extended from bit b">;
def CLAMPS : ScalarInstruction<AtSignBit, ScalarShifter, 4, "r = s clamped to -2^b .. 2^b - 1">;

defvar Normalize = [Out<Int, "t">, In<Int, "s">];
def NSA : ScalarInstruction<Normalize, ScalarFirst, 4, "t = redundant sign bits of s">;
let Pattern = [(set i32:$t, (ctlz i32:$s))] in
  def NSAU : ScalarInstruction<Normalize, ScalarFirst, 4, "t = leading zeros of s">;

def ShortMultiplier : AloneOr<[ScalarSlot0, ScalarSlot2, [N1_S0]]>;
let isCommutable = true in {
  def MULL : ScalarBinary<mul, "r = s * t", ScalarFirst, 6>;
  def MULUH : ScalarBinary<mulhu, "r = s * t >> 32, unsigned", ScalarFirst, 6>;
  def MULSH : ScalarBinary<mulhs, "r = s * t >> 32, signed", ScalarFirst, 6>;
  def MUL16U : ScalarInstruction<RST, ShortMultiplier, 6, "r = s * t, of the low 16 bits unsigned">;
  def MUL16S : ScalarInstruction<RST, ShortMultiplier, 6, "r = s * t, of the low 16 bits signed">;
}

// The divider blocks the pipeline, and traps on a zero divisor.
class Divide<SDNode node, string summary, list<Slot> also = []>
    : ScalarBinary<node, summary, AloneOr<[ScalarSlot0, also]>> {
  let ScalarUseStage = 3;
  let hasSideEffects = true;
}
def QUOS : Divide<sdiv, "r = s / t, signed", [N0_S0]>;
def QUOU : Divide<udiv, "r = s / t, unsigned">;
def REMS : Divide<srem, "r = s % t, signed">;
def REMU : Divide<urem, "r = s % t, unsigned">;

def ADD_N : ScalarInstruction<RST, Narrow16A, 4, "r = s + t">;
def ADDI_N : ScalarInstruction<[Out<Int, "r">, In<Int, "s">,
                                In<OneOf<!listconcat([-1], !range(1, 16))>, "imm">],
                               Narrow16A, 4, "r = s + imm">;
def MOV_N
    : ScalarInstruction<[Out<Int, "t">, In<Int, "s">], Placements<[[INST16B, F0_S3]]>, 4, "t = s">;
def MOVI_N : ScalarInstruction<[Out<Int, "s">, In<Imm<-32, 95>, "imm">], Narrow16B, 1, "s = imm">;
