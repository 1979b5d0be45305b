// Gathers and scatters: an element at ptr plus each lane of offsets, in bytes. Each element must be
// aligned. AccessBytes is the size of one element.

// An element in memory, and the lanes that hold its value and its offset.
class Scattered<string name, VectorTypeInfo v, int bytes, list<Accessed> names> {
  string Name = name;
  VectorTypeInfo Lanes = v;
  RegisterKind Offsets = Width<v.Bits>.Unsigned.Vector;
  int Bytes = bytes;
  list<Accessed> Names = names;
}

class WholeLanes<VectorTypeInfo v> : Scattered<
    v.Shape, v, v.Bytes,
    !foreach(view, Width<v.Bits>.TypeInfos, Accessed<view.Suffix, [view.Vector], view.Element>)>;

defvar ScatteredElements = [WholeLanes<Int16s>, WholeLanes<Int32s>,
                            Scattered<"NX8U", UInt16s, 1, [Accessed<"NX8U", [], "uint8_t">,
                                                           Accessed<"NX8S", [S16], "int8_t">]>];

let Mode = SCATTERED in
  foreach isMasked = [false, true] in {
    foreach e = ScatteredElements in {
      defvar m = Masked<e.Lanes, isMasked>;
      defvar place = [In<Address, "ptr">, In<e.Offsets, "offsets">] # m.Operands;
      defvar arguments = "(unit, make_element_list(ptr, offsets, " # e.Bytes # "), " # m.Lanes;
      let AccessBytes = e.Bytes, mayLoad = true,
          CIntrinsics = !foreach(n, e.Names,
                               CIntrinsic<"IVP_GATHERA" # n.Name # m.Letter, [], n.Pointee>) in
        def IVP_GATHERA # e.Name # m.Letter : VectorInstruction<
            [Out<Gathered, "g">] # place, !if(isMasked, StoreUnitF0Known, StoreUnit), 10, USAGE,
            "g[i] = " # !mul(8, e.Bytes) # " bits at ptr + offsets[i]" #
                !if(isMasked, " where p, else 0", ""),
            "g = gather" # arguments # ");">;
      let AccessBytes = e.Bytes, mayStore = true,
          CIntrinsics = Declaration<"IVP_SCATTER", e.Names, m.Letter>.CIntrinsics in
        def IVP_SCATTER # e.Name # m.Letter : VectorInstruction<
            [In<e.Lanes.Vector, "a">] # place, ScatterUnit, 11, USAGE,
            "the " # !mul(8, e.Bytes) # " bits at ptr + offsets[i] = a[i]" # m.Text,
            "scatter" # arguments # ", a);">;
    }

    foreach n = [0, 1] in {
      defvar m = Masked<Int8s, isMasked>;
      defvar tail = m.Letter # "_" # !if(n, "H", "L");
      let AccessBytes = 1, mayStore = true,
          CIntrinsics = !foreach(v, [Int8s, UInt8s],
                               CIntrinsic<"IVP_SCATTER" # v.Suffix # tail, [v.Vector],
                               v.Element>) in
        def IVP_SCATTER2NX8 # tail : VectorInstruction<
            [In<S8, "a">, In<Address, "ptr">, In<U16, "offsets">] # m.Operands, ScatterUnit, 11,
            USAGE, "the byte at ptr + offsets[i] = a[" # !if(n, "32 + ", "") # "i]" # m.Text,
            "scatter(unit, make_element_list(ptr, offsets, 1), double_bits(" # m.Lanes # " >> " #
                !mul(32, n) # "), extend_half(a, " # n # "));">;
    }

    defvar m = Masked<Int16s, isMasked>;
    defvar where = Placements<[WideStoreSlots, [N2_S0]]>;
    let AccessBytes = 2, mayLoad = true, mayStore = true,
        CIntrinsics = [CIntrinsic<"IVP_SCATTERINCNX16" # m.Letter, [], "int16_t">] in
      def IVP_SCATTERINCNX16 # m.Letter : VectorInstruction<
          [In<Address, "ptr">, In<U16, "offsets">] # m.Operands,
          !if(isMasked, InferredSlots<where, [F0_S0]>, where), 11, INFERRED,
          "16 bits at ptr + offsets[i] += 1" # m.Text,
          "scatter_increment(unit, make_element_list(ptr, offsets, 2), " # m.Lanes # ");">;
  }

let hasSideEffects = true in
  def IVP_SCATTERW : VectorInstruction<[], Alone, 11, OBSERVED,
                                       "waits until earlier scatters have reached memory", ";">;

class Drain<Q7Operand result, list<CIntrinsic> spellings, string summary, string value>
    : VectorInstruction<[result, In<Gathered, "g">], LoadUnit, 11, USAGE, summary,
                        "d = " # value # ";"> {
  let CIntrinsics = spellings;
}

def IVP_GATHERDNX16 : Drain<Out<S16, "d">,
                            PerVectorType<"IVP_GATHERD", Width<16>.TypeInfos #
                            Width<32>.TypeInfos>.CIntrinsics #
                                [CIntrinsic<"IVP_GATHERDNX8U", [U16]>], "d = g", "g">;
def IVP_GATHERDNX8S : Drain<Out<S16, "d">, [CIntrinsic<"IVP_GATHERDNX8S">],
                            "d = the gathered bytes, sign-extended",
                            "extract_alternate_lanes((s8x64)g, 0)">;
def IVP_GATHERD2NX8_L
    : Drain<Out<S8, "d">, SignedAndUnsignedIntrinsics<"IVP_GATHERD", Int8s, "_L">.CIntrinsics,
                              "the low half of d = the gathered bytes", "halve_lanes((u16x32)g)">;
def IVP_GATHERD2NX8_H
    : Drain<InOut<S8, "d">, SignedAndUnsignedIntrinsics<"IVP_GATHERD", Int8s, "_H">.CIntrinsics,
                              "the high half of d = the gathered bytes",
                              "join_low_halves(halve_lanes((u16x32)g), d)">;

def IVP_MOVGATHERD : VectorInstruction<[Out<Gathered, "g">, In<S16, "a">],
                                       InferredSlots<ElementStoreUnit, [N2_S0]>, 10, OBSERVED,
                                       "g = a",
                                       "g = a;">;
