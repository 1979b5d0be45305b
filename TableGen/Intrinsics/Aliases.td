// Intrinsics that are one instruction under another name than its record gives it.

class Alias<string instruction, CIntrinsic intrinsic> {
  VectorInstruction Instruction = !cast<VectorInstruction>(instruction);
  CIntrinsic Declaration = intrinsic;
  bit SwapsSources = false; // its first two sources
  bit TakesHint = false;    // a last argument, which has no effect here
}

multiclass Respelled<string instruction, string from, string to> {
  foreach s = !cast<VectorInstruction>(instruction).CIntrinsics in
    def : Alias<instruction, CIntrinsic<!subst(from, to, s.Name), s.Kinds>>;
}

// The hardware compares one way only.
let SwapsSources = true in
  foreach relation = ["T", "E"] in {
    foreach v = SignedTypes in
      foreach u = ["", "U"] in
        defm : Respelled<"IVP_L" # relation # u # v.Shape, "IVP_L", "IVP_G">;
    foreach v = FloatTypes in
      foreach order = ["O", "U"] in {
        defvar less = order # "L" # relation;
        defvar greater = order # "G" # relation;
        defm : Respelled<"IVP_" # less # v.Shape, less, greater>;
        defm : Respelled<less # ScalarOf<v>.Suffix, less, greater>;
      }
  }

foreach v = SignedTypes in
  foreach relation = ["EQ", "NEQ"] in
    defm : Respelled<"IVP_" # relation # v.Shape, relation, relation # "U">;

// These take the patterns of lib/isa/shuffle_masks.h by name.
foreach v = AllVectorTypes in {
  def : Alias<"IVP_SEL2NX8I", Retyped<"IVP_SEL" # v.Suffix # "I", v>>;
  def : Alias<"IVP_SHFL2NX8I", Retyped<"IVP_SHFL" # v.Suffix # "I", v>>;
  def : Alias<"IVP_DSEL2NX8I", Retyped<"IVP_DSEL" # v.Suffix # "I", v>>;
  def : Alias<"IVP_DSEL2NX8I_H", Retyped<"IVP_DSEL" # v.Suffix # "I_H", v>>;
}

// Two 24-bit lanes are one of 48 bits.
def : Alias<"IVP_MOVWW", CIntrinsic<"IVP_MOV2NX24_FROMNX48", [Acc24, Acc48]>>;
def : Alias<"IVP_MOVWW", CIntrinsic<"IVP_MOVNX48_FROM2NX24", [Acc48, Acc24]>>;

// The hint says how long the gather will take.
let TakesHint = true in
  foreach e = ScatteredElements in
    foreach t = ["", "T"] in {
      defvar gather = "IVP_GATHERA" # e.Name # t;
      foreach s = !cast<VectorInstruction>(gather).CIntrinsics in
        def : Alias<gather, CIntrinsic<s.Name # "_V", s.Kinds>>;
    }

// What a pragma leaves in the IR: see llvm-target/Intrinsics/PragmaMarkers.cpp.
class Marker<string name, int arguments> {
  string Name = name;
  int Arguments = arguments;
}
def : Marker<"no_reorder", 0>;
def : Marker<"loop_count", 3>;
