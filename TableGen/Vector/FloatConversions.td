// Conversions to and from floating point, scalar moves, and the control and status words.

foreach v = FloatTypes in {
  defvar digits = !if(!eq(v.Bits, 16), "16", "");
  defvar scale = [In<Imm<0, !sub(v.Bits, 1)>, "n">];
  defvar toInteger = !if(!eq(v, Singles), FloatUnit, FloatUnitGuessed);
  foreach u = ["", "U"] in {
    defvar integer = !if(!empty(u), Width<v.Bits>.Signed, Width<v.Bits>.Unsigned);
    defvar sign = !if(!empty(u), "signed", "unsigned");
    defm "" : FloatForms<
        u # "FLOAT" # digits # integer.Shape, u # "FLOAT" # digits,
        FloatMeaning<sign # " a / 2^n", "from_" # sign, 1, 13, false, null_frag, SHORTCUT>, v,
        FloatUnit, FloatUnit, FloatUnitGuessed, OBSERVED, v, integer, scale>;
    defm "" : FloatForms<
        u # "TRUNC" # digits # v.Shape, u # "TRUNC" # digits,
        FloatMeaning<"a * 2^n toward zero, as a saturated " # sign # " integer", "to_" # sign, 1,
                     12, false, null_frag, SHORTCUT>,
        v, toInteger, toInteger, FloatUnitGuessed, !if(!empty(digits), OBSERVED, INFERRED), integer,
        v, scale>;
  }
}

multiclass Integral<string name, string how, string function, SDPatternOperator node> : Float<
    name, FloatMeaning<"a rounded to an integer, " # how, function, 1, 13, false, node, BY_VECTOR>,
    FloatUnit, FloatUnit, FloatUnitGuessed>;

defm "" : Integral<"FIROUND", "halves away from zero", "round", fround>;
defm "" : Integral<"FICEIL", "upward", "ceiling", fceil>;
defm "" : Integral<"FIFLOOR", "downward", "floor", ffloor>;
defm "" : Integral<"FITRUNC", "toward zero", "truncate", ftrunc>;
defm "" : Integral<"FIRINT", "by the rounding mode", "round_by_mode", frint>;

// A half shares a 32-bit lane with its single.
class ChangeWidth<RegisterKind result, RegisterKind source, bit isMasked, Evidence evidence,
                  string summary, string semantics, Placements where = FloatUnit>
    : VectorInstruction<
          [Q7Operand<result, "d", isMasked, true, -1, -1>, In<source, "a">] #
              Masked<Singles, isMasked>.Operands,
          where, 13, evidence, summary # Masked<Singles, isMasked>.Text, semantics> {
  let UsesFloatState = true;
}

class ConvertLanes<string function, string lanes, string source>
    : FloatCall<FloatMeaning<"", function, 1, 13>, lanes, "0", "(u32x16)d", source>;

let Pattern = [(set f32:$d, (fpextend f16:$a))] in
  def IVP_CVTF32F16 : ChangeWidth<Single, Half, false, OBSERVED, "d = a, widened",
                                  ConvertLanes<"widen", "FIRST_LANE",
                                  "extract_alternate_lanes(a, 0)">.Statement>;
let Pattern = [(set f16:$d, (fpround f32:$a))] in
  def IVP_CVTF16F32 : ChangeWidth<Half, Single, false, OBSERVED, "d = a, rounded",
                                  ConvertLanes<"narrow", "FIRST_LANE", "a">.Statement,
                                  FloatUnitGuessed>;
foreach isMasked = [false, true] in
  foreach odd = [0, 1] in {
    defvar m = Masked<Singles, isMasked>;
    def IVP_CVTF32NXF16 # m.Letter # "_" # odd : ChangeWidth<
        F32, F16, isMasked, INFERRED, "d[i] = a[2i" # !if(odd, "+1", "") # "], widened",
        ConvertLanes<"widen", m.Lanes, "extract_alternate_lanes(a, " # odd # ")">.Statement>;
  }
def IVP_CVTF16N_2XF32_0 : ChangeWidth<
    F16, F32, false, INFERRED, "d[2i] = a[i], rounded; d[2i+1] = 0",
    ConvertLanes<"narrow", "ALL_LANES", "a">.Statement, FloatUnitGuessed>;
def IVP_CVTF16N_2XF32T : ChangeWidth<F16, F32, true, UNKNOWN, "d[2i] = a[i], rounded",
                                     ConvertLanes<"narrow", "p", "a">.Statement, FloatUnitGuessed>;

foreach v = FloatTypes in {
  defvar name = "MOV" # ScalarOf<v>.Suffix;
  let Mnemonic = ScalarFloat<name>.Mnemonic, CIntrinsics = ScalarFloat<name>.CIntrinsics in
    def name : VectorInstruction<[Out<v.First, "d">, In<v.First, "a">], FloatUnitGuessed, 11,
                                 INFERRED, "d = a", "d[0] = a[0];">;
}
let CIntrinsics = [CIntrinsic<"XT_RFR">] in
  def RFR : VectorInstruction<[Out<Int, "d">, In<Single, "a">], FloatUnitGuessed, 12, INFERRED,
                              "d = the bits of a", "d = a[0];">;

class FloatState<list<Q7Operand> operands, Placements where, int stage, Evidence evidence,
                 string summary, string semantics>
    : VectorInstruction<operands, where, stage, evidence, summary, semantics> {
  let hasSideEffects = true;
  let UsesFloatState = true;
}

multiclass UserRegister<string name, Evidence evidence, string layout> {
  defvar function = !tolower(name);
  let Mnemonic = "rur." # function, CIntrinsics = [CIntrinsic<"XT_RUR_" # name>] in
    def NAME # RUR_ # name : FloatState<[Out<Int, "d">], FloatUnit, 12, evidence, "d = " # layout,
                                        "d = read_" # function # "(unit);">;
  let Mnemonic = "wur." # function, CIntrinsics = [CIntrinsic<"XT_WUR_" # name>] in
    def NAME # WUR_ # name : FloatState<[In<Int, "a">], Alone, 12, evidence, layout # " = a",
                                        "write_" # function # "(unit, a);">;
}

defm "" : UserRegister<"FCR", OBSERVED, "enables << 2 | rounding mode">;
defm "" : UserRegister<"FSR", INFERRED, "flags << 7">;

defvar FloatStateWord = "enables << 10 | rounding mode << 8 | flags << 2";
def IVP_MOVVSCF : FloatState<
    [Out<S32, "d">], Placements<[[F0_S1]], [At<1, [F1, F2, F3, F7]>.Slots]>, 11, INFERRED,
    !strconcat("d[0] = ", FloatStateWord), "d[0] = save_float_state(unit);">;
def IVP_MOVSCFV : FloatState<[In<S32, "a">], Placements<[[F0_S2]], [At<2, [F1, F2, F3, F7]>.Slots]>,
                             12, INFERRED, FloatStateWord # " = a[0]",
                             "restore_float_state(unit, a[0]);">;
