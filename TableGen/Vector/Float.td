// IEEE arithmetic on fp32 and fp16. Most operations come in three forms: on every lane, on the
// lanes that a mask picks (T), and on lane 0 alone (.s and .h), which leaves the other lanes
// undefined.

def FloatUnitGuessed : InferredSlots<FloatUnit>;
def FloatAddUnits : Placements<[At<2, [F1, F2, F7, N1]>.Slots, At<3, [F0, F1, F2, F3, F7]>.Slots]>;
def FloatAddUnitsButF0 : InferredSlots<FloatAddUnits, !listremove(FloatAddUnits.Known, [F0_S3])>;
def FloatFusedUnits : Placements<[At<2, [F2, F7, N1]>.Slots, At<3, [F0, F1, F2, F7]>.Slots]>;

class ScalarOf<VectorTypeInfo v> {
  string Suffix = !if(!eq(v.Bits, 16), "_H", "_S");
}

// How lib/semantics computes an operation.
class Method;
def BY_LANE : Method;   // a function of one lane
def SHORTCUT : Method;  // the same, after trying the host's vector arithmetic on ordinary values
def BY_VECTOR : Method; // a function of whole vectors

// What the forms of an operation share.
class FloatMeaning<string formula, string function, int arity, int stage, bit readsResult = false,
                   SDPatternOperator node = null_frag, Method method = BY_LANE,
                   string generic = ""> {
  string Formula = formula;
  string Function = function;
  int Arity = arity;
  int Stage = stage;
  bit ReadsResult = readsResult;
  SDPatternOperator Node = node;
  Method How = method;
  string EquivalentIR = generic;
}

class FloatCall<FloatMeaning m, string lanes, string scale = "0", string old = "d",
                string a = "a"> {
  defvar sources = a # ", " # !if(!eq(m.Arity, 2), "b", a);
  string Statement = !cond(
      !empty(m.Function) : "",
      !eq(m.How, BY_VECTOR) : "d = blend(" # lanes # ", float_" # m.Function # "(unit, " # lanes #
          ", " # sources # "), d);",
      true : "d = map_float_lanes(unit, q7_float_" # m.Function # ", " #
          !if(!eq(m.How, SHORTCUT), "quick_" # m.Function, "NULL") # ", " # lanes # ", " # old #
          ", " # sources # ", " # scale # ");");
}

class FloatForm<FloatMeaning m, VectorTypeInfo v, RegisterKind result, RegisterKind source,
    string lanes,
                list<Q7Operand> scale, Placements where, Evidence evidence>
    : VectorInstruction<
          [Q7Operand<result, "d", !or(m.ReadsResult, !eq(lanes, "p")), true, -1, -1>] #
              Sources<source, m.Arity>.Operands # scale #
              !if(!eq(lanes, "p"), [In<v.Mask, "p">], []<Q7Operand>),
          where, m.Stage, evidence, !if(!eq(lanes, "p"), "where p: d = ", "d = ") # m.Formula,
          FloatCall<m, lanes, !if(!empty(scale), "0", "n")>.Statement> {
  defvar sources = Sources<source, m.Arity, m.Node>.Tree;
  defvar tree = !if(m.ReadsResult, !con(sources, (m.Node result.Type:$d_old)), sources);
  let IsPredicated = !eq(lanes, "p");
  let UsesFloatState = !empty(m.EquivalentIR);
  let EquivalentIR = m.EquivalentIR;
  let Pattern = Selects<
      result, m.Node,
      !if(IsPredicated, (vselect v.Mask.Type:$p, tree, result.Type:$d_old), tree)>.Pattern;
}

// Only vector forms were executed, so the others are inferred at best.
class Derived<Evidence evidence> {
  Evidence Basis = !if(!eq(evidence, UNKNOWN), UNKNOWN, INFERRED);
}

class ScalarFloat<string name> {
  string Mnemonic = Dotted<name>.Text;
  list<CIntrinsic> CIntrinsics = [CIntrinsic<"XT_" # name>];
}

multiclass FloatForms<string vectorName, string scalarName, FloatMeaning m, VectorTypeInfo v,
                      Placements vector, Placements masked, Placements scalar,
                      Evidence evidence = OBSERVED, VectorTypeInfo result = v,
                      VectorTypeInfo source = v,
                      list<Q7Operand> scale = []> {
  def NAME # "IVP_" # vectorName
      : FloatForm<m, v, result.Vector, source.Vector, "ALL_LANES", scale, vector, evidence>;
  def NAME # "IVP_" # vectorName # T
      : FloatForm<m, v, result.Vector, source.Vector, "p", scale, masked, Derived<evidence>.Basis>;
  defvar name = scalarName # ScalarOf<v>.Suffix;
  let Mnemonic = ScalarFloat<name>.Mnemonic, CIntrinsics = ScalarFloat<name>.CIntrinsics in
    def NAME # name : FloatForm<m, v, result.First, source.First, "FIRST_LANE", scale, scalar,
                                Derived<evidence>.Basis>;
}

multiclass Float<string name, FloatMeaning m, Placements vector, Placements masked,
                 Placements scalar, Evidence evidence = OBSERVED, list<VectorTypeInfo> types =
                 FloatTypes,
                 string scalarName = name> {
  foreach v = types in
    defm NAME : FloatForms<name # v.Shape, scalarName, m, v, vector, masked, scalar, evidence>;
}

// Sums and products. Every multiply-add is fused.
multiclass FloatSum<string name, string formula, string function,
                    SDPatternOperator node = null_frag>
    : Float<name, FloatMeaning<formula, function, 2, 13, false, node, SHORTCUT>, FloatAddUnits,
            !if(!or(!eq(name, "SUB"), !eq(name, "MUL")), FloatAddUnitsButF0, FloatAddUnits),
            FloatAddUnits>;
multiclass FloatFused<string name, string scalarName, string formula, string function,
                      Evidence evidence, SDPatternOperator node = null_frag>
    : Float<name, FloatMeaning<formula, function, 2, 13, true, node, SHORTCUT>, FloatFusedUnits,
            FloatFusedUnits, FloatFusedUnits, evidence, FloatTypes, scalarName>;

def fused_subtract : PatFrags<
    (ops node:$a, node:$b, node:$c),
    [(fma (fneg node:$a), node:$b, node:$c), (fma node:$a, (fneg node:$b), node:$c)]>;

defm "" : FloatSum<"ADD", "a + b", "add", fadd>;
defm "" : FloatSum<"SUB", "a - b", "subtract", fsub>;
defm "" : FloatSum<"MUL", "a * b", "multiply", fmul>;
defm "" : FloatSum<"MULSONE", "1 - a * b", "one_minus_product">;
defm "" : FloatFused<"MULA", "MADD", "d + a * b", "add_product", OBSERVED, fma>;
defm "" : FloatFused<"MULS", "MSUB", "d - a * b", "subtract_product", OBSERVED, fused_subtract>;
defm "" : FloatFused<"MULAN", "MADDN", "d + a * b, rounded to nearest, with no flags",
                     "add_product_quietly", INFERRED>;
defm "" : FloatFused<"MULSN", "MSUBN", "d - a * b, rounded to nearest, with no flags",
                     "subtract_product_quietly", INFERRED>;

// Signs, extremes and classes. Of their slots only F1's ALU slot is published.
multiclass FloatAlu<string name, FloatMeaning m, Placements all, Placements masked,
                    Placements single, Placements half, Evidence evidence = OBSERVED> {
  foreach v = FloatTypes in
    defm NAME
        : FloatForms<name # v.Shape, name, m, v, InferredSlots<all, [F1_S3]>, InferredSlots<masked>,
                           InferredSlots<!if(!eq(v, Singles), single, half)>, evidence,
                           !if(!eq(name, "CLSFY"), Width<v.Bits>.Signed, v)>;
}
multiclass FloatSign<string name, string formula, string function, SDPatternOperator node,
                     string generic>
    : FloatAlu<name, FloatMeaning<formula, function, 1, 11, false, node, BY_VECTOR, generic>,
               AluMergeUnits, AluMergeUnits, AluMergeUnits, FloatUnit>;
multiclass FloatExtreme<string name, string formula, string function,
                        SDPatternOperator node = null_frag>
    : FloatAlu<name, FloatMeaning<formula, function, 2, 11, false, node, BY_VECTOR>, AluOrMul,
               AluOrMul, FloatUnit, FloatUnit>;
multiclass FloatExponent<string name, string formula, string function>
    : FloatAlu<name, FloatMeaning<formula, function, 1, 11, true>, FloatUnit, FloatUnit, FloatUnit,
               FloatUnit, INFERRED>;

defm "" : FloatSign<"ABS", "|a|", "magnitude", fabs, "llvm.fabs">;
defm "" : FloatSign<"NEG", "-a", "negate", fneg, "fneg">;
defm "" : FloatExtreme<"MAX", "a > b ? a : b", "maximum">;
defm "" : FloatExtreme<"MIN", "a < b ? a : b", "minimum">;
defm "" : FloatExtreme<"MAXNUM", "the larger number of a and b", "maximum_number", fmaximumnum>;
defm "" : FloatExtreme<"MINNUM", "the smaller number of a and b", "minimum_number", fminimumnum>;
defm "" : FloatExponent<"ADDEXP", "d scaled by the sign and exponent of a", "add_exponent">;
defm "" : FloatExponent<"ADDEXPM", "d scaled by the sign and exponent kept in the fraction of a",
                        "add_stored_exponent">;
defm "" : FloatAlu<
    "CLSFY",
    FloatMeaning<
        "bits 0 to 7: a is negative, zero, denormal, normal, infinite, " #
            "NaN, signaling, finite",
        "classify", 1, 11>,
    AluUnit, AluUnit, AluUnit, AluUnit>;

// Compares. Those that signal raise Invalid on a quiet NaN too.
def FloatCompareUnits : Placements<[[F1_S3]],
                                   [!listremove(AluOrMul.Known, [F1_S3]), SecondAluSlots]>;
def HalfCompareUnits : Placements<[]<list<Slot>>, [FloatUnit.Known, [F3_S2]]>;

multiclass FloatCompare<string name, string formula, string outcomes, list<CondCode> condition = [],
                        string predicate = !tolower(name)> {
  defvar isGeneric = !not(!empty(condition));
  foreach v = FloatTypes in
    let UsesFloatState = true in {
      defvar sources = Sources<v.Vector, 2>.Operands;
      defvar call = "f = compare_floats(unit, " # outcomes # ", ";
      let EquivalentIR = !if(isGeneric, "fcmp " # predicate, ""),
          Pattern = !foreach(c, condition, (set v.Mask.Type:$f, (setcc v.Type:$a, v.Type:$b, c))) in
        def NAME # "IVP_" # name # v.Shape : VectorInstruction<
            [Out<v.Mask, "f">] # sources, FloatCompareUnits, 11, OBSERVED, "f = " # formula,
            call # "ALL_LANES, 0, a, b);">;
      let IsPredicated = true in
        def NAME # "IVP_" # name # v.Shape # T : VectorInstruction<
            [InOut<v.Mask, "f">] # sources # [In<v.Mask, "p">], AluUnitGuessed, 11, INFERRED,
            "where p: f = " # formula, call # "p, f, a, b);">;
      defvar scalar = name # ScalarOf<v>.Suffix;
      if isGeneric then
        let Mnemonic = ScalarFloat<scalar>.Mnemonic, CIntrinsics =
            ScalarFloat<scalar>.CIntrinsics in
          def NAME # scalar : VectorInstruction<
              [Out<Mask1, "f">] # Sources<v.First, 2>.Operands,
              !if(!or(!eq(v, Halves), !eq(name, "UNEQ")), HalfCompareUnits,
                  InferredSlots<FloatCompareUnits>),
              11, INFERRED, "f = " # formula, call # "FIRST_LANE, 0, a, b) & 1;">;
    }
}

defm "" : FloatCompare<"OEQ", "a == b", "EQUAL", [SETOEQ]>;
defm "" : FloatCompare<"OLT", "a < b; signals", "LESS | SIGNALS", [SETOLT]>;
defm "" : FloatCompare<"OLE", "a <= b; signals", "LESS | EQUAL | SIGNALS", [SETOLE]>;
defm "" : FloatCompare<"UEQ", "a == b or unordered", "UNORDERED | EQUAL", [SETUEQ]>;
defm "" : FloatCompare<"ULT", "a < b or unordered", "UNORDERED | LESS", [SETULT]>;
defm "" : FloatCompare<"ULE", "a <= b or unordered", "UNORDERED | LESS | EQUAL", [SETULE]>;
defm "" : FloatCompare<"UNEQ", "a != b or unordered", "UNORDERED | LESS | GREATER", [SETUNE],
                       "une">;
defm "" : FloatCompare<"UN", "a and b are unordered", "UNORDERED", [SETUO], "uno">;
defm "" : FloatCompare<"ULTQ", "a < b or unordered; signals", "UNORDERED | LESS | SIGNALS">;
defm "" : FloatCompare<"ULEQ", "a <= b or unordered; signals",
                       "UNORDERED | LESS | EQUAL | SIGNALS">;

// Estimates, and the steps of division and square root that docs/isa.md chains together.
multiclass FloatStep<string name, string formula, string function, Evidence evidence = OBSERVED,
                     list<VectorTypeInfo> types = FloatTypes, bit readsResult = false> {
  foreach v = types in {
    defvar isListed = !and(!eq(evidence, OBSERVED), !or(!eq(v, Singles), !ne(name, "DIV0")));
    defvar where = !if(isListed, FloatUnit, FloatUnitGuessed);
    defm NAME : Float<name, FloatMeaning<formula, function, 1, 12, readsResult>, where, where,
                      FloatUnitGuessed, evidence, [v]>;
  }
}

defm "" : FloatStep<"RECIP0", "about 1 / a", "estimate_reciprocal">;
defm "" : FloatStep<"RSQRT0", "about 1 / sqrt(a)", "estimate_reciprocal_root">;
defm "" : FloatStep<"DIV0", "about 1 / a, with a's exponent narrowed", "start_division">;
defm "" : FloatStep<"SQRT0", "about 1 / sqrt(a), with a's exponent narrowed", "start_root">;
defm "" : FloatStep<"NEXP01", "-a scaled by an even power of two into [1, 4)",
                    "narrow_exponent_evenly">;
defm "" : FloatStep<"NEXP0", "-a scaled into [1, 2)", "narrow_exponent", OBSERVED, [Halves]>;
defm "" : FloatStep<"MKSADJ", "the scale word for sqrt(a)", "root_scale", INFERRED, [Singles]>;
defm "" : FloatStep<"MKDADJ", "the scale word for a / d", "quotient_scale", INFERRED, [Singles],
                    true>;
defm "" : FloatStep<"MKSADJ", "the scale word for sqrt(a), in an unknown coding", "", UNKNOWN,
                    [Halves]>;
defm "" : FloatStep<"MKDADJ", "the scale word for a / d, in an unknown coding", "", UNKNOWN,
                    [Halves], true>;

defvar LastDivideStep = "d + a * b, scaled by the words added to the exponents of d and b";
defm "" : Float<"DIVN", FloatMeaning<LastDivideStep, "finish_division", 2, 13, true>,
                FloatFusedUnits, FloatFusedUnits, FloatFusedUnits, INFERRED, [Singles]>;
defm "" : Float<"DIVN", FloatMeaning<LastDivideStep, "", 2, 13, true>, FloatFusedUnits,
                Placements<[[F0_S3]], [!listremove(FloatFusedUnits.Known, [F0_S3, N1_S2])]>,
                FloatFusedUnits, UNKNOWN, [Halves]>;

let Mnemonic = "nexp0.s", CIntrinsics = ScalarFloat<"NEXP0_S">.CIntrinsics in
  def NEXP0_S : FloatForm<FloatMeaning<"-a scaled into [1, 2)", "narrow_exponent", 1, 12>, Singles,
                          Single, Single, "FIRST_LANE", [], FloatUnitGuessed, INFERRED>;

// The coefficients of these finer estimates are unpublished; the guess is the exact reciprocal.
let UsesFloatState = true in {
  let Mnemonic = "recipqli.s", CIntrinsics = ScalarFloat<"RECIPQLI_S">.CIntrinsics in
    def RECIPQLI_S : VectorInstruction<[Out<Single, "d">, In<Single, "a">], FloatUnit, 13, UNKNOWN,
                                       "d = close to 1 / a", "d = guess_reciprocals(d, a, 1, 0);">;
  foreach isMasked = [false, true] in
    foreach odd = [0, 1] in {
      defvar m = Masked<Singles, isMasked>;
      def IVP_RECIPQLIN_2XF32 # m.Letter # "_" # odd : VectorInstruction<
          [Q7Operand<F32, "d", !or(isMasked, odd), true, -1, -1>, In<F32, "a">] # m.Operands,
          !if(isMasked, Placements<[!listremove(FloatUnit.Known, [F3_S3])]>, FloatUnit), 13,
          UNKNOWN, "the " # !if(odd, "odd", "even") # " lanes of d = close to 1 / a" # m.Text,
          "d = guess_reciprocals(d, a, " # m.Lanes # ", " # odd # ");">;
    }
}
