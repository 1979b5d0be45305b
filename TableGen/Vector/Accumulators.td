// Moves between vectors and accumulators. Two 24-bit lanes overlay one of 48 bits, and two of
// those a 96-bit cell whose low 64 bits are the widest lane.

// Which lanes a pack reads, how wide they come out, and the largest amount that it shifts by.
class PackShape<string name, RegisterKind source, VectorTypeInfo result, int limit, int parity =
    -1> {
  string Name = name # !if(!lt(parity, 0), "", "_" # parity);
  RegisterKind Source = source;
  VectorTypeInfo Result = result;
  int Limit = limit;
  string Formula = !cond(!eq(parity, 0) : "w[2i]", !eq(parity, 1) : "w[2i+1]", true : "w");
  string Value =
      !if(!lt(parity, 0), "sign_extend_lanes(w)", "extract_alternate_lanes(sign_extend_lanes(w), " #
          parity # ")");
}

def From24 : PackShape<"2NX24", Acc24, Int8s, 23>;
def From24Even : PackShape<"2NX24", Acc24, Int16s, 23, 0>;
def From24Odd : PackShape<"2NX24", Acc24, Int16s, 23, 1>;
def From48 : PackShape<"NX48", Acc48, Int16s, 32>;
def From48Even : PackShape<"NX48", Acc48, Int32s, 32, 0>;
def From48Odd : PackShape<"NX48", Acc48, Int32s, 32, 1>;
def From64 : PackShape<"N_2X64W", Acc64, Int32s, 63>;

defvar PacksFrom24 = [From24, From24Even, From24Odd];
defvar AllPackShapes = PacksFrom24 # [From48, From48Even, From48Odd, From64];

class PackRule<string letters, string text, string finish, string shift = "shift_rounding"> {
  string Letters = letters;
  string Text = text;
  string Finish = finish;
  string Shift = shift;
}

def Saturating : PackRule<"", ", rounded half up and saturated", "narrow_signed">;
def SaturatingUnsigned : PackRule<"U", ", rounded half up and saturated to unsigned",
                                  "narrow_unsigned">;
def Wrapping : PackRule<"NR", ", wrapping", "narrow", "shift_down">;

def VectorAmountUnit : Placements<[[F6_S1]]>;

// An R after PACKV means that the amount is in an address register, not that the pack rounds.
multiclass Pack<PackRule rule, list<PackShape> shapes> {
  foreach shape = shapes in
    foreach r = ["R", ""] in {
      defvar result =
          !if(!eq(rule, SaturatingUnsigned), Width<shape.Result.Bits>.Unsigned, shape.Result);
      def NAME # r # rule.Letters # shape.Name : VectorInstruction<
          [Out<result.Vector, "d">, In<shape.Source, "w">,
           In<!if(!empty(r), shape.Result.Vector, Int), "n">],
          !if(!empty(r), VectorAmountUnit, LoadUnit), 12,
          !cond(!or(!eq(shape, From24), !eq(shape, From48)) : OBSERVED, !empty(r) : INFERRED,
                true : USAGE),
          "d = " # shape.Formula # " >> min(n, " # shape.Limit # ")" # rule.Text,
          "d = " # rule.Finish # "(" # rule.Shift # "(" # shape.Value #
          ", clamp_pack_amount(unit, n, " #
              shape.Limit # ")));">;
    }
}

defm IVP_PACKV : Pack<Saturating, AllPackShapes>, Pack<Wrapping, AllPackShapes>,
                 Pack<SaturatingUnsigned, PacksFrom24>;

class FixedPack<PackShape shape, int amount, bit rounds = false, Evidence evidence = OBSERVED>
    : VectorInstruction<
          [Out<shape.Result.Vector, "d">, In<shape.Source, "w">], LoadUnit, 12, evidence,
          "d = " # shape.Formula # !if(amount, " >> " # amount, "") #
              !if(rounds, ", rounded half up and wrapping", ", wrapping"),
          "d = narrow(" # !if(rounds, "shift_rounding(", "shift_down(") # shape.Value # ", " #
              amount # "));">;

def IVP_PACKL2NX24 : FixedPack<From24, 0>;
def IVP_PACKL2NX24_1 : FixedPack<From24Odd, 0>;
let CIntrinsics = [CIntrinsic<"IVP_PACKLNX48">, CIntrinsic<"IVP_PACKL2NX24_0", [Acc24]>] in
  def IVP_PACKLNX48 : FixedPack<From48, 0>;
def IVP_PACKMNX48 : FixedPack<From48, 16>;
def IVP_PACKPNX48 : FixedPack<From48, 10, true>;
def IVP_PACKQNX48 : FixedPack<From48, 15, true>;
let CIntrinsics = [CIntrinsic<"IVP_PACKLN_2X96">, CIntrinsic<"IVP_PACKLN_2X64W">] in
  def IVP_PACKLN_2X96 : FixedPack<From64, 0>;
def IVP_PACKHN_2X64W : FixedPack<From64, 32, false, USAGE>;

// A run of consecutive lanes, lowest part first. Their slots are taken to be those of the packs.
def LoadUnitGuessed : InferredSlots<LoadUnit>;

multiclass ReadOut<list<string> parts, RegisterKind result, RegisterKind source, int lanes,
                   string how, string function> {
  foreach n = !range(parts) in
    def NAME # parts[n] : VectorInstruction<
        [Out<result, "d">, In<source, "w">], LoadUnitGuessed, 12, USAGE,
        "d[i] = w[" # !if(n, !mul(n, lanes) # " + ", "") # "i], " # how,
        "d = " # function # "(extract_" # !if(!eq(!size(parts), 2), "half", "quarter") #
            "(sign_extend_lanes(w), " # n # "));">;
}

defvar TwoParts = ["L", "H"];
defvar FourParts = ["LL", "LH", "HL", "HH"];

defm IVP_CVT16S2NX24 : ReadOut<TwoParts, S16, Acc24, 32, "saturated", "narrow_signed">;
defm IVP_CVT16U2NX24 : ReadOut<TwoParts, U16, Acc24, 32, "wrapping", "narrow">;
defm IVP_CVT32S2NX24 : ReadOut<FourParts, S32, Acc24, 16, "sign-extended", "">;
defm IVP_CVT32SNX48 : ReadOut<TwoParts, S32, Acc48, 16, "saturated", "narrow_signed">;
defm IVP_CVT32UNX48 : ReadOut<TwoParts, U32, Acc48, 16, "wrapping", "narrow">;
defm IVP_CVT64SNX48 : ReadOut<FourParts, S8, Acc48, 8, "as 64-bit lanes", "">;

class Fill<Q7Operand target, RegisterKind kind, list<string> sources, Evidence evidence,
           string summary, string value>
    : VectorInstruction<[target] # Vectors<kind, sources>.Operands, MulUnit, 12, evidence, summary,
                        !if(!empty(value), "", "w = " # value # ";")>;

class FillAll<RegisterKind target, RegisterKind kind, string lanes = "">
    : Fill<Out<target, "w">, kind, ["high", "low"], OBSERVED,
           "w = the " # lanes # "lanes of low, then those of high",
           !if(!empty(lanes), "extend_pair(high, low)", "join_pair_64(high, low)")>;

def IVP_CVT24S2NX16 : FillAll<Acc24, S16>;
def IVP_CVT24U2NX16 : FillAll<Acc24, U16>;
def IVP_CVT48SNX32 : FillAll<Acc48, S32>;
def IVP_CVT48UNX32 : FillAll<Acc48, U32>;
def IVP_CVT96UN_2X64 : FillAll<Acc64, S8, "64-bit ">;

def IVP_CVT48SNX32L : Fill<Out<Acc48, "w">, S32, ["a"], USAGE, "w = the lanes of a, then zeros",
                           "extend_pair((s32x16){0}, a)">;
def IVP_CVT48UNX32L : Fill<Out<Acc48, "w">, U32, ["a"], USAGE, "w = the lanes of a, then zeros",
                           "extend_pair((u32x16){0}, a)">;

multiclass FillHalves<RegisterKind target, RegisterKind kind, string lanes, string pair,
                      Evidence evidence = USAGE> {
  defvar source = " half of w = the " # lanes # " lanes of low, then those of high";
  def L : Fill<Out<target, "w">, kind, ["high", "low"], evidence,
               "the low" # source # "; the rest = 0", "zero_high_half(" # pair # "(high, low))">;
  def H : Fill<InOut<target, "w">, kind, ["high", "low"], evidence, "the high" # source,
               "insert_high_half(w, " # pair # "(high, low))">;
}

defm IVP_CVT24UNX32 : FillHalves<Acc24, S32, "32-bit", "join_pair_32">;
defm IVP_CVT48UN_2X64 : FillHalves<Acc48, S8, "64-bit", "join_pair_64">;

class FillFirst<RegisterKind target, RegisterKind kind, string value>
    : Fill<Out<target, "w">, kind, ["a"], INFERRED, "w[0] = the first element of a; the rest = 0",
           "(typeof(w)){" # value # "[0]}">;

def IVP_CVT24U32 : FillFirst<Acc24, U32, "a">;
def IVP_CVT48U64 : FillFirst<Acc48, S8, "((u64x8)a)">;
def IVP_CVT96U64 : FillFirst<Acc64, S8, "((u64x8)a)">;

defvar GuardedFill =
    "half of w = 32-bit words under 16 guard bits; their pairing is not established";
def IVP_CVTG48N_2X32L : Fill<Out<Acc48, "w">, S32, ["high", "low"], UNKNOWN, GuardedFill, "">;
def IVP_CVTG48N_2X32H : Fill<InOut<Acc48, "w">, S32, ["high", "low"], UNKNOWN, GuardedFill, "">;
