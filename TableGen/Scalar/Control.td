// Branches, jumps, calls, register windows and zero-overhead loops.

def WideBranchSlots : Placements<[], [ScalarSlot0]>;
def BranchSlots : AloneOr<[ScalarSlot0]>;

def SignedChoice : OneOf<[-1, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32, 64, 128, 256]>;
def UnsignedChoice : OneOf<[32768, 65536, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 32, 64, 128, 256]>;
def Reach8 : Label<-128, 127>;
def Reach12 : Label<-2048, 2047>;
def Reach15 : Label<-16384, 16383>;

class Control<list<Q7Operand> operands, Placements placements, string summary, int defStage = 4>
    : ScalarInstruction<operands, placements, defStage, summary> {
  let ScalarUseStage = 3;
}

class Branch<list<Q7Operand> tested, Label reach, Placements placements, string condition,
             string inverse>
    : Control<!listconcat(tested, [In<reach, "off">]), placements, "branches if " # condition> {
  let isBranch = true;
  let isTerminator = true;
  let InverseForm = inverse;
}

multiclass Branches<list<Q7Operand> tested, string condition, string inverse, Label reach = Reach8,
                    string narrow = ""> {
  let WideForm = NAME # "_W15", NarrowForm = narrow in
    def "" : Branch<tested, reach, Alone, condition, inverse>;
  def _W15 : Branch<tested, Reach15, WideBranchSlots, condition, inverse # "_W15">;
}

multiclass Opposites<string yes, string no, list<Q7Operand> tested, string condition,
                     Label reach = Reach8, bit hasNarrow = false> {
  defm NAME # yes : Branches<tested, condition, NAME # no, reach,
                             !if(hasNarrow, NAME # yes # "_N", "")>;
  defm NAME # no : Branches<tested, "not (" # condition # ")", NAME # yes, reach,
                            !if(hasNarrow, NAME # no # "_N", "")>;
}

defvar S = [In<Int, "s">];
defvar ST = [In<Int, "s">, In<Int, "t">];
defm B : Opposites<"EQ", "NE", ST, "s == t">;
defm B : Opposites<"LT", "GE", ST, "s < t, signed">;
defm B : Opposites<"LTU", "GEU", ST, "s < t, unsigned">;
defm B : Opposites<"NONE", "ANY", ST, "s has no bit of t">;
defm B : Opposites<"ALL", "NALL", ST, "s has every bit of t">;
defm B : Opposites<"BS", "BC", ST, "bit t & 31 of s is set">;
defm B : Opposites<"BSI", "BCI", [In<Int, "s">, In<Uimm5, "b">], "bit b of s is set">;
defm B : Opposites<"EQI", "NEI", [In<Int, "s">, In<SignedChoice, "c">], "s == c">;
defm B : Opposites<"LTI", "GEI", [In<Int, "s">, In<SignedChoice, "c">], "s < c, signed">;
defm B : Opposites<"LTUI", "GEUI", [In<Int, "s">, In<UnsignedChoice, "c">], "s < c, unsigned">;
defm B : Opposites<"EQZ", "NEZ", S, "s == 0", Reach12, true>;
defm B : Opposites<"LTZ", "GEZ", S, "s < 0", Reach12>;

def BEQZ_N : Branch<S, Label<0, 63>, Narrow16B, "s == 0", "BNEZ_N"> { let WideForm = "BEQZ"; }
def BNEZ_N : Branch<S, Label<0, 63>, Narrow16B, "s != 0", "BEQZ_N"> { let WideForm = "BNEZ"; }
def BT : Branch<[In<Flag, "bs">], Reach8, Alone, "bs", "BF">;
def BF : Branch<[In<Flag, "bs">], Reach8, Alone, "not bs", "BT">;

let isBranch = true, isTerminator = true, isBarrier = true in {
  let Pattern = [(br bb:$off)] in
    def J : Control<[In<Label<-131072, 131071>, "off">], BranchSlots, "jumps">;
  let isIndirectBranch = true, Pattern = [(brind i32:$s)] in
    def JX : Control<S, Alone, "jumps to s">;
}

def CallReach : Label<-524288, 524284, 4, CALL_WORD>;
let isCall = true in
  foreach link = [0, 8] in {
    def CALL#link : Control<[In<CallReach, "off">], Alone, "calls; a" # link # " = return address">;
    def CALLX#link : Control<S, Alone, "calls s; a" # link # " = return address">;
  }

multiclass Return<string summary> {
  let isReturn = true, isTerminator = true, isBarrier = true in {
    let NarrowForm = NAME # "_N" in
      def "" : Control<[], Alone, summary>;
    def _N : Control<[], Narrow16B, summary>;
  }
}
defm RET : Return<"returns to a0">;
defm RETW : Return<"returns to a0 and rotates the window back by 8">;

let hasSideEffects = true in {
  def ENTRY : ScalarInstruction<[InOut<Displacement, "s">, In<Imm<32, 32760, 8>, "n">], Alone, 1,
                                "rotates the window by 8; the new s = the old s - n">;
  def MOVSP : ScalarInstruction<[Out<Displacement, "t">, In<Displacement, "s">], Alone, 1,
                                "t = s, and moves the window spill area with it">;
}

multiclass Loop<string unless> {
  defvar summary = "repeats the code up to off s times" # unless;
  let Writes = [LOOP_STATE], hasSideEffects = true, isTerminator = true in {
    let WideForm = NAME # "_W15" in
      def "" : Control<[In<Int, "s">, In<Label<0, 255>, "off">], Alone, summary, 3>;
    def _W15 : Control<[In<Int, "s">, In<Label<0, 32767>, "off">], WideBranchSlots, summary, 3>;
  }
}
defm LOOP : Loop<"; 0 means 2^32">;
defm LOOPNEZ : Loop<", or skips it if s == 0">;
defm LOOPGTZ : Loop<", or skips it if s <= 0">;
