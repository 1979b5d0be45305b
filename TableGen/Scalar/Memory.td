// Scalar loads and stores. A misaligned address traps.

def ScalarLoadSlots
    : AloneOr<[ScalarSlot0, [N0_S0, N1_S0], At<1, [F0, F1, F2, F4, F6, F7, N2]>.Slots]>;
def ScalarStoreSlots : AloneOr<[At<0, [F0, F1, F2, F3, F4, F6, F7, N0, N1, N2]>.Slots]>;

class ScalarAccess<Q7Operand data, int bytes, Imm offset, Placements placements, string summary>
    : ScalarInstruction<[data, In<Address, "s">, In<offset, "off">], placements, 5, summary> {
  let Mode = OFFSET;
  let AccessBytes = bytes;
  let mayLoad = data.IsWritten;
  let mayStore = data.IsRead;
}

class ScalarLoad<int bytes, string how, Placements placements = ScalarLoadSlots, int reach = 255>
    : ScalarAccess<Out<Int, "t">, bytes, Imm<0, !mul(reach, bytes), bytes>, placements,
                   "t = " # !mul(8, bytes) # " bits at s + off" # how>;
class ScalarStore<int bytes, string how = "", Placements placements = ScalarStoreSlots, int reach =
    255>
    : ScalarAccess<In<Int, "t", 5>, bytes, Imm<0, !mul(reach, bytes), bytes>, placements,
                   "the " # !mul(8, bytes) # " bits at s + off = t" # how>;

def L8UI : ScalarLoad<1, ", unsigned">;
def L16UI : ScalarLoad<2, ", unsigned">;
def L16SI : ScalarLoad<2, ", signed">;
def L32I : ScalarLoad<4, ""> { let NarrowForm = "L32I_N"; }
def L32I_N : ScalarLoad<4, "", Narrow16A, 15>;
def S8I : ScalarStore<1>;
def S16I : ScalarStore<2>;
def S32I : ScalarStore<4> { let NarrowForm = "S32I_N"; }
def S32I_N : ScalarStore<4, "", Narrow16A, 15>;

let mayLoad = true, AccessBytes = 4 in
  def L32R : ScalarInstruction<[Out<Int, "t">, In<Label<-262144, -4, 4, LITERAL_WORD>, "off">],
                               Alone, 5, "t = the literal at off">;

let hasSideEffects = true in {
  def L32AI : ScalarLoad<4, ", acquiring", Alone>;
  def S32RI : ScalarStore<4, ", releasing", Alone>;
  let Mode = POINTER, AccessBytes = 4 in {
    let mayLoad = true in
      def L32EX : ScalarInstruction<[Out<Int, "t">, In<Address, "s">], Alone, 5,
                                    "t = 32 bits at s, and arms the monitor">;
    let mayStore = true in
      def S32EX : ScalarInstruction<[InOut<Int, "t", 5>, In<Address, "s">], Alone, 5,
                                    "if the monitor is armed, 32 bits at s = t">;
  }
  def GETEX : ScalarInstruction<[InOut<Int, "t">], Alone, 5,
                                "swaps bit 0 of t with the success flag of s32ex">;
  def CLREX : ScalarInstruction<[], Alone, 4, "disarms the monitor">;
}
