// The scalar core. Few of its bundle slots are published; most follow from placement counts.

class Dotted<string name> { string Text = !tolower(!subst("_", ".", name)); }

class ScalarInstruction<list<Q7Operand> operands, Placements placements, int defStage,
                        string summary> : Q7Instruction<operands, placements, defStage> {
  let Mnemonic = Dotted<NAME>.Text;
  let Summary = summary;
}

defvar ScalarSlot0 = At<0, !listconcat(WideFormats, [N2])>.Slots;
defvar ScalarSlot1 = At<1, !listconcat(WideFormats, [N2])>.Slots;
defvar ScalarSlot2 = At<2, [F0, F1, F2, F3, F6, F7, F11]>.Slots;
defvar ScalarSlot3 = At<3, WideFormats>.Slots;

class AloneOr<list<list<Slot>> guessed> : Placements<[[INST]], guessed>;

def ScalarAlu : AloneOr<[ScalarSlot0, ScalarSlot1, ScalarSlot2, [N0_S0, N1_S0, N1_S2]]>;
def ScalarAnywhere : AloneOr<[ScalarAlu.Guessed, ScalarSlot3, [N0_S3]]>;
def ScalarShifter : AloneOr<[ScalarSlot0, ScalarSlot1, ScalarSlot2, [N1_S0, N1_S2]]>;
def ScalarFirst : AloneOr<[ScalarSlot0, [N1_S0]]>;
def Narrow16A : Placements<[[INST16A]]>;
def Narrow16B : Placements<[[INST16B]]>;

defvar RST = [Out<Int, "r">, In<Int, "s">, In<Int, "t">];

include "Scalar/Arithmetic.td"
include "Scalar/Shifts.td"
include "Scalar/Memory.td"
include "Scalar/Control.td"
include "Scalar/Booleans.td"
include "Scalar/System.td"
