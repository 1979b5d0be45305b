// Integer multiplies into an accumulator. A mnemonic is MUL, the signs of its factors, a form,
// A or S to add to or subtract from the accumulator, and a shape. Sums wrap.

def WideMulUnit : Placements<[WideMulSlots]>;
def MulUnitGuessed : InferredSlots<MulUnit>;
// Only F4 has room for four vector sources.
def QuadUnit : Placements<[[F4_S2]]>;
def QuadUnitGuessed : InferredSlots<QuadUnit>;

class Signs<string letters, bit firstIsUnsigned, bit secondIsUnsigned> {
  string Letters = letters;
  list<RegisterKind> First = !if(firstIsUnsigned, [U8, U16, U32], [S8, S16, S32]);
  list<RegisterKind> Second = !if(secondIsUnsigned, [U8, U16, U32], [S8, S16, S32]);
  // Functions of lib/semantics that take one factor out of a pr register.
  string FirstFactor = !if(firstIsUnsigned, "get_factor_u", "get_factor_s");
  string SecondFactor = !if(secondIsUnsigned, "get_factor_u", "get_factor_s");
  string Note = !cond(!empty(letters) : "", !eq(letters, "UU") : ", unsigned",
                      firstIsUnsigned : ", first factors unsigned",
                      true : ", second factors unsigned");
}

def SS : Signs<"", false, false>;
def US : Signs<"US", true, false>;
def SU : Signs<"SU", false, true>;
def UU : Signs<"UU", true, true>;

// Lane sizes index these lists: 0, 1 and 2 for 8, 16 and 32 bits.
defvar Accumulators = [Acc24, Acc48, Acc64];
defvar Shapes = ["2NX8", "NX16", "N_2X32"];

class Accumulation<string letter> {
  string Operator = !cond(!eq(letter, "A") : " += ", !eq(letter, "S") : " -= ", true : " = ");
}

class Updated<RegisterKind kind, string name, string letter>
    : Q7Operand<kind, name, !not(!empty(letter)), true, -1, -1>;

// One record for each of the letters, which goes between NAME and the tail.
multiclass Accumulate<list<string> letters, string tail, RegisterKind accumulator,
                      list<Q7Operand> sources, Placements where, Evidence evidence, string formula,
                      string value, bit hasTwin = false> {
  foreach letter = letters in {
    defvar name = NAME # letter # tail;
    defvar operator = Accumulation<letter>.Operator;
    let CIntrinsics = [CIntrinsic<name>] # !if(hasTwin, [CIntrinsic<name # "U">], []<CIntrinsic>) in
      def NAME # letter # tail : VectorInstruction<
          [Updated<accumulator, "w", letter>] # sources, where, 12,
          !if(!and(!eq(letter, "S"), !eq(evidence, USAGE)), INFERRED, evidence),
          !if(!empty(value), formula, "w" # operator # formula),
          !if(!empty(value), "", "w" # operator # value # ";")>;
  }
}

class Vectors<RegisterKind kind, list<string> names> {
  list<Q7Operand> Operands = !foreach(name, names, In<kind, name>);
}

// a * b
foreach s = [SS, US, UU] in
  foreach n = !if(!eq(s, UU), [0, 1], [0, 1, 2]) in
    defm IVP_MUL # s.Letters : Accumulate<
        ["", "A", "S"], Shapes[n], Accumulators[n], [In<s.First[n], "a">, In<s.Second[n], "b">],
        !if(!and(!eq(s, UU), !eq(n, 1)), MulUnitGuessed, MulUnit), !if(!eq(n, 2), USAGE, OBSERVED),
        "a * b" # s.Note, "widen_lanes(a) * widen_lanes(b)", !eq(s, UU)>;

// The even or odd 16-bit lanes of a, times 32-bit lanes.
foreach s = [SS, US, SU, UU] in {
  defvar sources = [In<s.First[1], "a">, In<s.Second[2], "b">];
  foreach odd = [0, 1] in {
    defvar formula = "a[2i" # !if(odd, "+1", "") # "] * b[i]" # s.Note;
    defvar value = "widen_lanes(extract_alternate_lanes(a, " # odd # ")) * widen_lanes(b)";
    defm IVP_MUL # s.Letters : Accumulate<["", "A"], "N_2X16X32_" # odd, Acc64, sources, MulUnit,
                                          USAGE, formula, value>,
                               Accumulate<["S"], "N_2X16X32_" # odd, Acc64, sources, MulUnitGuessed,
                                          INFERRED, formula, value>;
  }
  defm IVP_MUL # s.Letters : Accumulate<["", "A", "S"], "HN_2X16X32_1", Acc64, sources, MulUnit,
                                        USAGE, "a[2i+1] * b[i] << 16" # s.Note,
                                        "widen_lanes(extract_alternate_lanes(a, 1)) * widen_lanes(b) << 16">;
}

// The sum or difference of two products.
foreach s = [SS, US, UU] in
  foreach n = [0, 1] in {
    defvar sources = [In<s.First[n], "a">, In<s.Second[n], "b">, In<s.First[n], "c">,
                      In<s.Second[n], "e">];
    defm IVP_MUL # s.Letters # P : Accumulate<
        ["", "A", "S"], Shapes[n], Accumulators[n], sources, QuadUnitGuessed,
        !if(!eq(s, US), INFERRED, USAGE), "a * b + c * e" # s.Note,
        "widen_lanes(a) * widen_lanes(b) + widen_lanes(c) * widen_lanes(e)", !eq(s, UU)>;
    defm IVP_MUL # s.Letters # PD : Accumulate<
        ["", "A"], Shapes[n], Accumulators[n], sources, QuadUnitGuessed, INFERRED,
        "a * b - c * e" # s.Note,
            "widen_lanes(a) * widen_lanes(b) - widen_lanes(c) * widen_lanes(e)", !eq(s, UU)>;
  }

// Terms times the fields of k. The last term meets field `lowest`, and earlier ones higher fields.
class Dot<list<string> terms, list<string> values, string factor, int width, int lowest = 0> {
  defvar last = !add(lowest, !sub(!size(terms), 1));
  string Formula = !interleave(!foreach(n, !range(terms), terms[n] # " * k[" # !sub(last, n) # "]"),
                               " + ") # ", k in " # width # "-bit fields";
  string Value = !interleave(
      !foreach(n, !range(terms), values[n] # " * " # factor # width # "(k, " # !sub(last, n) # ")"),
      " + ");
  RegisterKind Factors = !if(!gt(!mul(width, !add(last, 1)), 32), Factors64, Factors32);
}

class VectorDot<list<string> names, Signs s, int width, int lowest = 0>
    : Dot<names, !foreach(name, names, "widen_lanes(" # name # ")"), s.SecondFactor, width, lowest>;

multiclass ByFactors<string tail, Signs s, int n, list<string> names, Dot dot, Placements where,
                     Evidence evidence> {
  defm NAME : Accumulate<["", "A"], tail, Accumulators[n],
                         Vectors<s.First[n], names>.Operands # [In<dot.Factors, "k">], where,
                         evidence, dot.Formula # s.Note, dot.Value>;
}

multiclass Weighted<string tail, Signs s, int n, list<string> names, int width, Placements where,
                    Evidence evidence>
    : ByFactors<tail, s, n, names, VectorDot<names, s, width>, where, evidence>;

// A four-tap filter over the lanes of b, then a.
multiclass FourTaps<string tail, Signs s, int n, int width, Evidence evidence> : ByFactors<
    tail, s, n, ["a", "b"],
    Dot<["a:b[i+3]", "a:b[i+2]", "a:b[i+1]", "a:b[i]"],
        !foreach(tap, [3, 2, 1, 0], "widen_lanes(slide(a, b, " # tap # "))"), s.SecondFactor,
            width>,
    MulUnit, evidence>;

defvar FourSources = ["a", "b", "c", "e"];

foreach s = [SS, US, SU, UU] in {
  defm IVP_MUL # s.Letters # P : Weighted<
      "N16XR16", s, 1, ["a", "b"], 16, !if(!eq(s, SS), InferredSlots<WideMulUnit>, WideMulUnit),
          USAGE>;
  defm IVP_MUL # s.Letters # Q : Weighted<"2N8XR8", s, 0, FourSources, 8, QuadUnit, USAGE>,
                                 Weighted<"N16XR16", s, 1, FourSources, 16, QuadUnit, INFERRED>;

  // Two accumulators, each with its own half of k.
  foreach letter = ["", "A"] in {
    defvar operator = Accumulation<letter>.Operator;
    defvar high = VectorDot<FourSources, s, 8, 4>;
    defvar low = VectorDot<FourSources, s, 8>;
    def IVP_DMUL # s.Letters # Q # letter # "2N8XR8" : VectorInstruction<
        [Updated<Acc24, "x", letter>, Updated<Acc24, "w", letter>] #
            Vectors<s.First[0], FourSources>.Operands # [In<Factors64, "k">],
        QuadUnitGuessed, 12, !if(!empty(letter), INFERRED, USAGE),
        "w" # operator # low.Formula # s.Note # "; x likewise with k[7] to k[4]",
        "w" # operator # low.Value # "; x" # operator # high.Value # ";">;
  }
}

defm IVP_MULQ : Weighted<"N16XR8", SS, 1, FourSources, 8, QuadUnit, INFERRED>;
defm IVP_MUL4T : FourTaps<"N16XR8", SS, 1, 8, INFERRED>;

foreach s = [SS, US] in {
  defvar where = !if(!eq(s, SS), MulUnitGuessed, MulUnit);
  defm IVP_MUL # s.Letters : Weighted<"2N8XR16", s, 0, ["a"], 16, where, USAGE>;
  defm IVP_MUL # s.Letters # P : Weighted<"2N8XR16", s, 0, ["a", "b"], 16, where, USAGE>;
  defm IVP_MUL # s.Letters # "4T" : FourTaps<"2N8XR8", s, 0, 8, USAGE>,
                                    FourTaps<"N16XR16", s, 1, 16, INFERRED>;

  // Two vectors of 16-bit lanes, odd ones first, interleaved into 64 lanes.
  defvar one = Dot<["interleave(a, b)"], ["interleave_lanes(a, b)"], s.FirstFactor, 8>;
  defvar two = Dot<["interleave(a, b)", "interleave(c, e)"], ["interleave_lanes(a, b)",
      "interleave_lanes(c, e)"],
                   s.FirstFactor, 8>;
  defvar note = !if(!eq(s, US), ", the bytes unsigned", "");
  defm IVP_MUL # s.Letters
      : Accumulate<["", "A"], "I2NX8X16", Acc24, [In<s.First[0], "c">, In<S16, "a">, In<S16, "b">],
                   QuadUnitGuessed, USAGE, "interleave(a, b) * c" # note,
                   "interleave_lanes(a, b) * widen_lanes(c)">,
        Accumulate<["", "A"], "I2NR8X16", Acc24, [In<Factors32, "k">, In<S16, "a">, In<S16, "b">],
                   where, INFERRED, one.Formula # note, one.Value>;
  defm IVP_MUL # s.Letters # P
      : Accumulate<["", "A"], "I2NR8X16", Acc24,
                   [In<Factors32, "k">] # Vectors<S16, FourSources>.Operands, QuadUnitGuessed,
                   INFERRED, two.Formula # note, two.Value>;
}

// Pairs of lanes as complex numbers, real part first.
defm IVP_MUL
    : Accumulate<["", "A", "S"], "NX16C", Acc48, Vectors<S16, ["a", "b"]>.Operands, MulUnit,
                 OBSERVED, "a * b, complex", "multiply_complex(a, b, false)">,
      Accumulate<["", "A", "S"], "NX16J", Acc48, Vectors<S16, ["a", "b"]>.Operands, MulUnit,
                 OBSERVED, "a * conjugate(b)", "multiply_complex(a, b, true)">;
foreach part = [0, 1] in
  defm IVP_MUL : Accumulate<!if(part, ["A", "S"], ["", "A", "S"]), "N_2X32C_" # part, Acc64,
                            Vectors<S32, ["a", "b"]>.Operands, MulUnit, UNKNOWN,
                            "part of a complex product; which terms is not established", "">;

// No value and no use of these is published.
def UnexplainedQuadUnits : Placements<[At<2, [F0, F2, F7, N1]>.Slots]>;
defvar UnexplainedQuad = "a sum of four products; which ones is not established";

foreach s = [SS, US, SU, UU] in
  foreach tail = ["2N8DXR8", "2N8QXR8", "N16DXR16"] in {
    defvar n = !if(!eq(tail, "N16DXR16"), 1, 0);
    defm IVP_MUL # s.Letters # Q : Accumulate<["", "A"], tail, Accumulators[n],
                                              Vectors<s.First[n], ["a", "b", "c"]>.Operands,
                                              UnexplainedQuadUnits, UNKNOWN, UnexplainedQuad, "">;
  }
foreach letter = ["", "A"] in
  foreach tail = ["2N8DXR8", "2N8QXR8"] in
    def IVP_DMULQ # letter # tail : VectorInstruction<
        [Updated<Acc24, "x", letter>, Updated<Acc24, "w", letter>] #
            Vectors<S8, ["a", "b", "c"]>.Operands,
        UnexplainedQuadUnits, 12, UNKNOWN, UnexplainedQuad, "">;

// Widening sums, which run on the multiplier.
foreach s = [SS, UU] in
  foreach n = [0, 1] in
    foreach sign = ["+", "-"] in
      defm "IVP_" # !if(!eq(sign, "+"), "ADDW", "SUBW") # !if(!eq(s, UU), "U", "") : Accumulate<
          ["", "A"], Shapes[n], Accumulators[n], Vectors<s.First[n], ["a", "b"]>.Operands,
          MulUnitGuessed, USAGE, "a " # sign # " b" # s.Note, "widen_lanes(a) " # sign #
          " widen_lanes(b)",
          !eq(s, UU)>;

// Before a rounding pack, this makes halves round away from zero.
def IVP_DECNEGWNX48 : VectorInstruction<[InOut<Acc48, "w">], MulUnitGuessed, 12, USAGE,
                                        "where w < 0: w -= 1", "w = decrement_negative(w);">;

// The low 16 bits of a product, straight into a vector register.
def LowProductUnits : Placements<[AluInMulSlots, [N1_S2]]>;

foreach letter = ["", "A", "S"] in {
  defvar operator = Accumulation<letter>.Operator;
  defvar product = (mul v32i16:$a, v32i16:$b);
  let CIntrinsics = SignedAndUnsignedIntrinsics<"IVP_MUL" # letter, Int16s, "PACKL">.CIntrinsics,
      EquivalentIR = !if(!empty(letter), "mul", ""), isCommutable = !empty(letter),
      Pattern = [(set v32i16:$d, !cond(!eq(letter, "A") : (add v32i16:$d_old, product),
                                       !eq(letter, "S") : (sub v32i16:$d_old, product),
                                       true : product))] in
    def IVP_MUL # letter # NX16PACKL : VectorInstruction<
        [Updated<S16, "d", letter>, In<S16, "a">, In<S16, "b">], LowProductUnits, 12, USAGE,
        "d" # operator # "a * b, wrapping", "d" # operator # "multiply_low(a, b);">;
}
let CIntrinsics = SignedAndUnsignedIntrinsics<"IVP_MULA", Int16s, "PACKLT">.CIntrinsics in
  def IVP_MULANX16PACKLT : VectorInstruction<
      [InOut<S16, "d">, In<S16, "a">, In<S16, "b">, In<Mask16, "p">],
      InferredSlots<LowProductUnits, AluInMulSlots>, 12, INFERRED, "where p: d += a * b, wrapping",
      "d = blend(p, add(d, multiply_low(a, b)), d);">;
