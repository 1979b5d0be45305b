// Division, four quotient bits a step. A chain is one 4STEP0, some 4STEP and one 4STEPN, on the
// even or the odd 16-bit lanes; between steps, quo and rem hold one 32-bit lane of state per
// division.

def DivideUnit : Placements<[[F2_S2]]>;
defvar LaneParity = In<Imm<0, 1>, "odd">;

class FirstStep<RegisterKind dividend, RegisterKind divisor, Evidence evidence, string what,
                string numerator, string start>
    : VectorInstruction<[Out<dividend, "quo">, Out<dividend, "rem">, In<dividend, "num">,
                         In<divisor, "den">, LaneParity], DivideUnit, 12, evidence,
                        "the first four bits of " # what,
                        "division state = run_division_step(start_division(" # numerator #
                            ", extract_alternate_lanes(den, odd), " # start #
                            "), extract_alternate_lanes(den, odd)); " #
                            "quo = state.quotient; rem = state.remainder;">;

multiclass LaterSteps<RegisterKind dividend, RegisterKind divisor, Evidence evidence> {
  defvar operands =
      [InOut<dividend, "quo">, InOut<dividend, "rem">, In<divisor, "den">, LaneParity];
  defvar step = "run_division_step((division){quo, rem}, extract_alternate_lanes(den, odd))";
  def _4STEP : VectorInstruction<
      operands, DivideUnit, 12, evidence, "the next four bits of a quotient",
      "division state = " # step # "; quo = state.quotient; rem = state.remainder;">;
  def _4STEPN : VectorInstruction<
      operands, DivideUnit, 12, evidence,
      "the last four bits; the results go to the lanes that odd names, and the others are zero",
      "division state = " # !if(divisor.IsUnsigned, step, "restore_signs(" # step # ")") #
          "; quo = " #
          !if(!eq(dividend.Type, v16i32), "state.quotient",
              "spread_to_alternate_lanes(state.quotient, odd)") #
          "; rem = spread_to_alternate_lanes(state.remainder, odd);">;
}

foreach s = ["U", "S"] in {
  defvar short = !if(!eq(s, "U"), U16, S16);
  defvar word = !if(!eq(s, "U"), U32, S32);
  def IVP_DIVNX16 # s # _4STEP0
      : FirstStep<short, short, INFERRED, "num / den", "extract_alternate_lanes(num, odd)",
          "SHORT_DIVIDEND">;
  def IVP_DIVN_2X32X16 # s # _4STEP0
      : FirstStep<word, short, INFERRED, "num / den, with a 32-bit num", "num", "LONG_DIVIDEND">;
  defm IVP_DIVNX16 # s : LaterSteps<short, short, !if(!eq(s, "U"), USAGE, INFERRED)>;
  defm IVP_DIVN_2X32X16 # s : LaterSteps<word, short, INFERRED>;
}

def IVP_DIVNX16Q_4STEP0
    : FirstStep<U16, U16, USAGE, "the fraction num / den", "extract_alternate_lanes(num, odd)",
        "FRACTION">;
def IVP_DIVNX16SQ_4STEP0 : FirstStep<S16, S16, UNKNOWN, "the signed fraction num / den",
                                     "extract_alternate_lanes(num, odd)", "FRACTION">;
