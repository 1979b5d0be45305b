// Scalar shifts and bit fields. Variable amounts go through the SAR state.

def Uimm4 : Imm<0, 15>;
def Uimm5 : Imm<0, 31>;
def LeftAmount : Imm<1, 31> { let Negated = true; }
def FieldWidth : Imm<1, 16> { let Bias = 1; }

let Pattern = [(set i32:$r, (shl i32:$s, LeftAmount:$sa))] in
  def SLLI : ScalarInstruction<[Out<Int, "r">, In<Int, "s">, In<LeftAmount, "sa">], ScalarShifter,
                               4, "r = s << sa">;

class RightShift<SDNode node, Imm amount, string sign>
    : ScalarInstruction<[Out<Int, "r">, In<Int, "t">, In<amount, "sa">], ScalarShifter, 4,
                        "r = t >> sa, " # sign> {
  let Pattern = [(set i32:$r, (node i32:$t, amount:$sa))];
}
def SRLI : RightShift<srl, Uimm4, "unsigned">;
def SRAI : RightShift<sra, Uimm5, "signed">;

let Reads = [SAR] in {
  def SLL : ScalarInstruction<[Out<Int, "r">, In<Int, "s">], ScalarShifter, 4,
      "r = s << (32 - SAR)">;
  def SRL : ScalarInstruction<[Out<Int, "r">, In<Int, "t">], ScalarAlu, 4,
      "r = t >> SAR, unsigned">;
  def SRA : ScalarInstruction<[Out<Int, "r">, In<Int, "t">], ScalarShifter, 4,
      "r = t >> SAR, signed">;
  def SRC : ScalarInstruction<RST, AloneOr<[ScalarSlot0, ScalarSlot1]>, 4,
      "r = (s << 32 | t) >> SAR">;
}

class SetAmount<Q7Operand from, string value, Placements placements = ScalarFirst>
    : ScalarInstruction<[from], placements, 4, "SAR = " # value> {
  let Writes = [SAR];
}
def SSR : SetAmount<In<Int, "s">, "s & 31">;
def SSL : SetAmount<In<Int, "s">, "32 - (s & 31)">;
def SSA8L : SetAmount<In<Int, "s">, "8 * (s & 3)">;
def SSA8B : SetAmount<In<Int, "s">, "32 - 8 * (s & 3)", AloneOr<[At<0, WideFormats>.Slots]>>;
def SSAI : SetAmount<In<Uimm5, "sa">, "sa">;

def EXTUI : ScalarInstruction<[Out<Int, "r">, In<Int, "t">, In<Uimm5, "sa">, In<FieldWidth, "w">],
                              AloneOr<[ScalarSlot0, ScalarSlot1, [N0_S0, N1_S0]]>, 4,
                              "r = the w bits of t from bit sa">;
let Basis = INFERRED in
  def DEPBITS
      : ScalarInstruction<[In<Int, "s">, InOut<Int, "t">, In<Uimm5, "sa">, In<FieldWidth, "w">],
                                  Alone, 4, "the w bits of t from bit sa = s">;
