// Vector loads and stores at an address that is a multiple of their size.

defvar FirstLoadSlots = At<0, [F0, F1, F3, F4, F6, F7]>.Slots;
def WideElementLoadUnits : Placements<[]<list<Slot>>, [FirstLoadSlots, WideLoadSlots]>;
def ElementLoadUnits : Placements<[]<list<Slot>>, [WideElementLoadUnits.Guessed, [N2_S0, N2_S1]]>;
def HalfLoadUnits : Placements<[]<list<Slot>>,
                               [WideElementLoadUnits.Guessed, [F2_S0, N0_S0, N2_S0]]>;
def StreamLoadUnits : Placements<[]<list<Slot>>, [HalfLoadUnits.Guessed, [N2_S1]]>;
def FullLoadUnits : Placements<[]<list<Slot>>, [StreamLoadUnits.Guessed, [N1_S0]]>;

// What C calls a memory operation, between its stem and its addressing suffix.
class Accessed<string name, list<RegisterKind> kinds, string pointee> : CIntrinsic<name, kinds,
                                                                                 pointee>;
class VectorsOf<list<VectorTypeInfo> types> {
  list<Accessed> Names = !foreach(v, types, Accessed<v.Suffix, [v.Vector, v.Mask], v.Vector.CType>);
}
class Declaration<string stem, list<Accessed> names, string tail> {
  list<CIntrinsic> CIntrinsics = !foreach(n, names, CIntrinsic<stem # n.Name # tail, n.Kinds,
      n.Pointee>);
}

// The ways to address, by suffix. In the semantics, `at` stands for the address.
multiclass Access<string stem, list<Accessed> names, string tail, Q7Operand data, int bytes,
                  int reach, Placements where, Evidence evidence, string summary, string semantics,
                  list<Q7Operand> mask = [],
                  list<Addressing> modes = [OFFSET, POST_OFFSET, INDEX, POST_INDEX]> {
  defvar hasIndex = !gt(!size(modes), 2);
  foreach mode = modes in {
    defvar suffix = !cond(!eq(mode, OFFSET) : "_I", !eq(mode, POST_OFFSET) : "_IP",
                          !eq(mode, INDEX) : "_X", true : "_XP");
    defvar isPlain = !eq(mode, OFFSET);
    defvar steps = !or(!eq(mode, POST_OFFSET), !eq(mode, POST_INDEX));
    defvar offset = !cond(
        isPlain : In<Imm<0, !mul(reach, bytes), bytes>, "off">,
        !eq(mode, POST_OFFSET) : In<Imm<!sub(0, bytes), !mul(7, bytes), bytes>, "off">,
        true : In<Displacement, "off">);
    defvar address = !if(steps, "ptr", "ptr + off");
    let Mode = mode, AccessBytes = bytes, mayLoad = data.IsWritten, mayStore = data.IsRead,
        CIntrinsics = Declaration<stem, names, tail # suffix>.CIntrinsics,
        PostOffsetForm = !if(isPlain, NAME # "_IP", ""),
        IndexForm = !if(!and(isPlain, hasIndex), NAME # "_X", ""),
        PostIndexForm = !if(!and(isPlain, hasIndex), NAME # "_XP", "") in
      def NAME # suffix : VectorInstruction<
          [data, Q7Operand<Address, "ptr", true, steps, -1, -1>, offset] # mask, where,
          !if(data.IsWritten, 10, 11), evidence,
          summary # " at " # address # !if(steps, "; ptr += off", ""),
          "q7_address at = " # address # "; " # semantics # !if(steps, " ptr += off;", "")>;
  }
}

// How memory maps to the lanes of a vector, for plain and for aligning accesses.
class Layout<string name, VectorTypeInfo v, int bytes, list<Accessed> names, string loaded = "",
             string stored = "", string widened = "DATA", string narrowed = "a"> {
  string Name = name;
  VectorTypeInfo Lanes = v;
  int Bytes = bytes;
  list<Accessed> Names = names;
  string Loaded = bytes # " bytes" # loaded;
  string Stored = "a" # stored;
  string Widened = widened; // DATA stands for the loaded bytes
  string Narrowed = narrowed;
}

// Half a vector in memory. Signed stores saturate and unsigned ones wrap.
class HalfLayout<string name, VectorTypeInfo v, VectorTypeInfo inMemory, string pointee> : Layout<
    name, v, 32, [Accessed<name, [], pointee>],
    " of " # inMemory.Bits # "-bit lanes, " # !if(v.Vector.IsUnsigned, "zero", "sign") #
        "-extended,",
    ", " # !if(v.Vector.IsUnsigned, "truncated", "saturated") # " to " # inMemory.Bits # " bits,",
    "extend_half((" # inMemory.LaneType # ")DATA, 0)", "halve_lanes(a)">;

defvar Layouts = [Layout<"2NX8", Int8s, 64, VectorsOf<AllVectorTypes>.Names>,
                  HalfLayout<"NX8S", Int16s, Int8s, "xb_vecNx8">,
                  HalfLayout<"NX8U", UInt16s, UInt8s, "xb_vecNx8U">,
                  HalfLayout<"N_2X16S", Int32s, Int16s, "xb_vecN_2x16">,
                  HalfLayout<"N_2X16U", UInt32s, UInt16s, "xb_vecN_2x16U">];

def StoreUnitGuessed : InferredSlots<StoreUnit>;

foreach l = Layouts in {
  defvar kind = l.Lanes.Vector;
  defm IVP_LV # l.Name : Access<
      "IVP_LV", l.Names, "", Out<kind, "d">, l.Bytes, 255,
      !if(!eq(l.Bytes, 64), FullLoadUnits, HalfLoadUnits), USAGE, "d = " # l.Loaded,
      "d = " # !subst("DATA", "load(unit, at, " # l.Bytes # ")", l.Widened) # ";">;
  defm IVP_SV # l.Name : Access<"IVP_SV", l.Names, "", In<kind, "a">, l.Bytes, 255, StoreUnit,
                                USAGE, "stores " # l.Stored,
                                "store(unit, at, " # l.Narrowed # ", " # l.Bytes # ");">;
  defm IVP_SV # l.Name # T
      : Access<"IVP_SV", l.Names, "T", In<kind, "a">, l.Bytes, 15, StoreUnitGuessed, USAGE,
               "where p, stores " # l.Stored,
               "store_masked(unit, at, " # l.Narrowed # ", " # l.Bytes # ", " #
                   !if(!eq(l.Bytes, 64), "p", "halve_mask(p, " # l.Lanes.Bytes # ")") # ");",
               [In<l.Lanes.Mask, "p">]>;
}

// One element, to or from lane 0. What a load leaves in the other lanes is not established.
multiclass Element<string name, list<Accessed> names, RegisterKind kind, int bytes, int storeReach,
                   string element = "", string extension = "", string narrowed = "a"> {
  defvar isWide = !gt(bytes, 4);
  defvar loaded = "load(unit, at, " # bytes # ")";
  defm NAME # LS # name : Access<
      "IVP_LS", names, "", Out<kind, "d">, bytes, 255,
      !if(isWide, WideElementLoadUnits, ElementLoadUnits), USAGE,
      "d[0] = " # !mul(8, bytes) # " bits" # !if(!empty(element), "", ", sign-extended,"),
      !if(!empty(element), "d = " # loaded, "d[0] = ((" # element # ")" # loaded # ")[0]") # ";">;
  defm NAME # SS # name : Access<
      "IVP_SS", names, "", In<kind, "a">, bytes, storeReach,
      !if(isWide, Placements<[]<list<Slot>>, [WideStoreSlots]>, ElementStoreUnit), INFERRED,
      "stores a[0] in " # !mul(8, bytes) # " bits" # extension,
      "store(unit, at, " # narrowed # ", " # bytes # ");">;
}

// The word forms also spill floats, so they take the wider class.
def FirstWord : FirstLane<S32, Int32s.First.CType> { let Class = LANE0; }

multiclass Replicating<list<Accessed> names, RegisterKind kind, int bytes, string laneType> {
  defm NAME : Access<
      "IVP_LSR", names, "", Out<kind, "d">, bytes, 255, ElementLoadUnits, USAGE,
      "every lane of d = " # !mul(8, bytes) # " bits",
      "d = (" # laneType # "){0} + ((" # laneType # ")load(unit, at, " # bytes # "))[0];">;
}

foreach v = SignedTypes in {
  defvar types = Width<v.Bits>.TypeInfos;
  defm IVP_ : Element<
      v.Shape, !foreach(view, types, Accessed<view.Suffix, [view.First], view.Element>),
      !if(!eq(v.Bits, 32), FirstWord, v.First), v.Bytes, !if(!eq(v.Bits, 32), 255, 63)>;
  defm IVP_LSR # v.Shape : Replicating<
      !foreach(view, types, Accessed<view.Suffix, [view.Vector], view.Element>), v.Vector, v.Bytes,
      v.LaneType>;
}
defm IVP_ : Element<"NX8S", [Accessed<"NX8S", [], "int8_t">], Int16s.First, 1, 63, "s8x64",
                    ", saturated,", "halve_lanes(a)">,
            Element<"N_2X16S", [Accessed<"N_2X16S", [], "int16_t">], Int32s.First, 2, 63, "s16x32",
                    ", saturated,", "halve_lanes(a)">;
foreach bytes = [8, 16, 32] in {
  defvar name = "N_" # !div(bytes, 2) # "X" # !mul(8, bytes);
  defm IVP_ : Element<name, [Accessed<name, [], "void">], S8, bytes, 255>;
}
defm IVP_LSRN_4X64 : Replicating<[Accessed<"N_4X64", [], "void">], S8, 8, "u64x8">;

// In memory, a mask has one bit per lane.
foreach v = SignedTypes in {
  defvar bytes = !div(v.Count, 8);
  defvar names = [Accessed<v.MaskShape, [], v.Mask.CType>];
  defm IVP_LB # v.MaskShape : Access<"IVP_LB", names, "", Out<v.Mask, "d">, bytes, 63,
                                     LoadUnitGuessed, USAGE, "d = " # v.Count # " bits",
                                     "d = load_mask(unit, at, " # bytes # ");", [],
                                     [OFFSET, POST_OFFSET]>;
  defm IVP_SB # v.MaskShape : Access<
      "IVP_SB", names, "", In<v.Mask, "a">, bytes, 63, Placements<[WideStoreSlots, [N1_S0, N2_S0]]>,
      USAGE, "stores a in " # v.Count # " bits", "store_mask(unit, at, a, " # bytes # ");", [],
      [OFFSET, POST_OFFSET]>;
}
