// Loads and stores at any address, through an alignment register u that carries part of a 64-byte
// line from one access to the next. Prime u before loading; clear it before storing, and flush
// after.

def StreamStoreUnits : Placements<[StoreUnit.Known, [F4_S0]]>;
def AlignMoveUnits : InferredSlots<Placements<[FullLoadUnits.Guessed, [F11_S0, F11_S1]]>, [F0_S0]>;

defvar SteppedPointer = InOut<Address, "ptr">;
defvar StreamTypes = !listflatten(!foreach(l, Layouts, l.Names));
defvar StreamPointers = !foreach(n, StreamTypes, Accessed<n.Name, [], n.Pointee>);
defvar WholeVectors = VectorsOf<AllVectorTypes>.Names;

// The range and scale of this step are unpublished.
defvar StreamStep = In<Imm<0, 15>, "step">;

class StreamAccess<list<Q7Operand> operands, Placements where, Addressing mode, int bytes,
                   bit isStore, list<CIntrinsic> spellings, Evidence evidence, string summary,
                   string semantics>
    : VectorInstruction<operands, where, !if(isStore, 11, 10), evidence, summary, semantics> {
  let Mode = mode;
  let AccessBytes = bytes;
  let IsAligning = true;
  let mayLoad = !not(isStore);
  let mayStore = isStore;
  let CIntrinsics = spellings;
}

class StreamLoad<string stem, Layout l, string suffix, Addressing mode, list<Q7Operand> extra,
                 string delivered, string step, Evidence evidence = USAGE>
    : StreamAccess<
          [Out<l.Lanes.Vector, "d">, InOut<LoadAlign, "u">, SteppedPointer] # extra,
          !if(!eq(l.Bytes, 64), StreamLoadUnits, HalfLoadUnits), mode, l.Bytes, false,
          Declaration<stem, l.Names, suffix>.CIntrinsics, evidence,
          "d = " # l.Loaded # " at ptr" #
              !if(!eq(mode, POST_COUNT), ", zeros after the first n", "") # "; ptr += " # step,
          "d = " #
              !subst("DATA", "load_stream(unit, &u, &ptr, " # delivered # ", " # step # ")",
                     l.Widened) #
              ";">;

class StreamStore<string stem, Layout l, string suffix, Addressing mode, list<Q7Operand> extra,
                  string size>
    : StreamAccess<[In<l.Lanes.Vector, "a">, InOut<StoreAlign, "u">, SteppedPointer] # extra,
                   StoreUnitF0Known, mode, l.Bytes, true, Declaration<stem, l.Names,
                   suffix>.CIntrinsics,
                   USAGE,
                   "stores " # size # " bytes of " # l.Stored # " at ptr, and steps past them",
                   "store_stream(unit, &u, &ptr, " # l.Narrowed # ", " # size # ");">;

foreach l = Layouts in {
  defvar size = !cast<string>(l.Bytes);
  defvar count = "clamp(n, 0, " # size # ")";
  def IVP_LA # l.Name # _IP : StreamLoad<"IVP_LA", l, "_IP", POST_SIZE, [], size, size>;
  def IVP_LA # l.Name # _XP
      : StreamLoad<"IVP_LA", l, "_XP", POST_INDEX, [In<Displacement, "step">], size, "step">;
  def IVP_LAV # l.Name # _XP
      : StreamLoad<"IVP_LAV", l, "_XP", POST_COUNT, [In<Displacement, "n">], count, count>;
  def IVP_SA # l.Name # _IP : StreamStore<"IVP_SA", l, "_IP", POST_SIZE, [], size>;
  def IVP_SAV # l.Name # _XP : StreamStore<"IVP_SAV", l, "_XP", POST_COUNT, [In<Displacement, "n">],
                                           count>;
}
def IVP_LA2NX8_IPI : StreamLoad<"IVP_LA", Layouts[0], "_IPI", POST_OFFSET, [StreamStep], "64",
                                "step", INFERRED>;

def IVP_LA_PP : StreamAccess<
    [Out<LoadAlign, "u">, In<Address, "ptr">], InferredSlots<FullLoadUnits, [F0_S0]>, POINTER, 64,
        false,
    [CIntrinsic<"IVP_LA_PP">] # Declaration<"IVP_LA", StreamPointers, "_PP">.CIntrinsics, USAGE,
    "primes u for loads from ptr", "u = prime_stream(unit, ptr);">;
def IVP_LA_PPXU : StreamAccess<
    [Out<LoadAlign, "u">, SteppedPointer, In<Displacement, "step">],
    InferredSlots<FullLoadUnits, [F0_S0]>, SCATTERED, 64, false,
    [CIntrinsic<"IVP_LA_PPXU">] # Declaration<"IVP_LA", StreamPointers, "_PPXU">.CIntrinsics, USAGE,
    "ptr += step; primes u for loads from ptr", "ptr += step; u = prime_stream(unit, ptr);">;

// A flush writes bytes that lie before ptr.
def IVP_SAPOS_FP : StreamAccess<
    [InOut<StoreAlign, "u">, In<Address, "ptr">], StreamStoreUnits, POINTER, 64, true,
    [CIntrinsic<"IVP_SAPOS_FP">] # Declaration<"IVP_SAPOS", StreamPointers, "_FP">.CIntrinsics,
        USAGE,
    "flushes the stores that ended at ptr, and clears u", "flush_stream(unit, &u, ptr);">;
def IVP_SAPOS_FPXP : StreamAccess<
    [InOut<StoreAlign, "u">, SteppedPointer, In<Displacement, "step">], StreamStoreUnits,
    POST_INDEX, 64, true,
    [CIntrinsic<"IVP_SAPOS_FPXP">] # Declaration<"IVP_SAPOS", StreamPointers, "_FPXP">.CIntrinsics,
        USAGE,
    "flushes the stores that ended at ptr, and clears u; ptr += step",
    "flush_stream(unit, &u, ptr); ptr += step;">;

let isReMaterializable = true, isAsCheapAsAMove = true in
  def IVP_ZALIGN : VectorInstruction<[Out<LoadAlign, "u">], AlignMoveUnits, 9, USAGE,
                                     "clears u for a stream of stores", "u = (u8x64){0};">;
let isMoveReg = true in
  def IVP_MALIGN : VectorInstruction<[Out<LoadAlign, "d">, In<LoadAlign, "a">], AlignMoveUnits, 9,
                                     INFERRED, "d = a", "d = a;">;

// Reloads and spills of u.
defvar AlignPointer = [Accessed<"", [], "valign">];
defm IVP_LALIGN : Access<"IVP_LALIGN", AlignPointer, "", Out<LoadAlign, "u">, 64, 255,
                         InferredSlots<FullLoadUnits, [F0_S0, F0_S1]>, INFERRED, "u = 64 bytes",
                         "u = load(unit, at, 64);", [], [OFFSET, POST_OFFSET]>;
defm IVP_SALIGN : Access<"IVP_SALIGN", AlignPointer, "", In<StoreAlign, "u">, 64, 255,
                         StreamStoreUnits, INFERRED, "stores u", "store(unit, at, u, 64);", [],
                         [OFFSET, POST_OFFSET]>;

// These read two lines at once, so they take both load/store units.
def DoubleLoadUnits : Placements<[]<list<Slot>>, [[F0_S0, F1_S0]]>;

class SelfPriming<string suffix, Addressing mode, list<Q7Operand> extra, string step,
                  Evidence evidence>
    : StreamAccess<
          [Out<S8, "d">, Out<LoadAlign, "u">, SteppedPointer] # extra, DoubleLoadUnits, mode, 64,
          false, Declaration<"IVP_L2AU", WholeVectors, suffix>.CIntrinsics, evidence,
          "primes u; d = 64 bytes at ptr; ptr += " # step,
          "u = prime_stream(unit, ptr); d = load_stream(unit, &u, &ptr, 64, " # step # ");">;

let MemoryUnits = 2 in {
  def IVP_L2AU2NX8_IP : SelfPriming<"_IP", POST_SIZE, [], "64", USAGE>;
  def IVP_L2AU2NX8_XP : SelfPriming<"_XP", POST_INDEX, [In<Displacement, "step">], "step",
                                    INFERRED>;
  def IVP_L2AU2NX8_IPI : SelfPriming<"_IPI", POST_OFFSET, [StreamStep], "step", INFERRED>;
  def IVP_L2A4NX8_IP : StreamAccess<
      [Out<S8, "high">, Out<S8, "low">, InOut<LoadAlign, "u">, SteppedPointer], DoubleLoadUnits,
      POST_SIZE, 128, false, [CIntrinsic<"IVP_L2A4NX8_IP">], USAGE,
      "high:low = 128 bytes at ptr; ptr += 128",
      "low = load_stream(unit, &u, &ptr, 64, 64); high = load_stream(unit, &u, &ptr, 64, 64);">;
  let IsAligning = false in
    def IVP_L2U2NX8_XP : StreamAccess<[Out<S8, "d">, SteppedPointer, In<Displacement, "step">],
                                      DoubleLoadUnits, POST_INDEX, 64, false,
                                      Declaration<"IVP_L2U", WholeVectors, "_XP">.CIntrinsics,
                                      USAGE,
                                      "d = 64 bytes at ptr, which may be any address; ptr += step",
                                      "d = load_unaligned(unit, ptr); ptr += step;">;
}

defvar UnexplainedLoad =
    [Out<S8, "d">, InOut<LoadAlign, "u">, SteppedPointer, In<Displacement, "n">];
def IVP_LAT2NX8_XP : StreamAccess<UnexplainedLoad, HalfLoadUnits, SCATTERED, 64, false,
                                  [CIntrinsic<"IVP_LAT2NX8_XP">], UNKNOWN, "some aligning load",
                                  "">;
def IVP_LABVDCMPRS2NX8_XP : StreamAccess<
    [Out<Mask8, "f">] # UnexplainedLoad # [In<Imm<0, 1>, "option">], LoadUnitF0AndF1, SCATTERED, 64,
    false, [CIntrinsic<"IVP_LABVDCMPRS2NX8_XP">], UNKNOWN, "some aligning load of compressed data",
    "">;
