// Scalar comparisons: as values, as conditional moves and as branches.

def Negated : Transformed<"-Imm">;
def Successor : Transformed<"Imm + 1">;
def BitNumber : Transformed<"llvm::countr_zero(uint32_t(Imm))">;

def NegatedSimm8 : ImmLeaf<i32, "return isInt<8>(-Imm);">;
def SingleBit : ImmLeaf<i32, "return isPowerOf2_32(uint32_t(Imm));">;
class Preceding<OneOf choices>
    : ImmLeaf<i32, "return llvm::is_contained({" # !interleave(choices.Choices, ", ") #
        "}, Imm + 1);">;

// The condition holds when the witness is zero, and its inverse when it is not.
multiclass Witness<dag condition, dag inverse, dag witness> {
  def : Pat<(select (i32 condition), i32:$yes, i32:$no), (MOVEQZ $no, $yes, witness)>;
  def : Pat<(select (i32 inverse), i32:$yes, i32:$no), (MOVNEZ $no, $yes, witness)>;
}

multiclass Equality<dag operands, dag witness> {
  defvar equal = !setdagop(operands, seteq);
  defvar unequal = !setdagop(operands, setne);
  defm : Witness<equal, unequal, witness>;
  def : Pat<(i32 equal), (SALTU witness, (MOVI 1))>;
  def : Pat<(i32 unequal), (SALTU (MOVI 0), witness)>;
}
defm : Equality<(ops i32:$s, i32:$t), (XOR $s, $t)>;
defm : Equality<(ops i32:$s, NegatedSimm8:$c), (ADDI $s, (Negated imm:$c))>;
defm : Equality<(ops i32:$s, 0), (i32 AR:$s)>;

multiclass Order<Instruction less, PatFrag lt, PatFrag ge, PatFrag gt, PatFrag le> {
  defm : Witness<(ge i32:$s, i32:$t), (lt i32:$s, i32:$t), (less $s, $t)>;
  defm : Witness<(le i32:$s, i32:$t), (gt i32:$s, i32:$t), (less $t, $s)>;
  def : Pat<(i32 (gt i32:$s, i32:$t)), (less $t, $s)>;
  def : Pat<(i32 (ge i32:$s, i32:$t)), (XOR (less $s, $t), (MOVI 1))>;
  def : Pat<(i32 (le i32:$s, i32:$t)), (XOR (less $t, $s), (MOVI 1))>;
}
defm : Order<SALT, setlt, setge, setgt, setle>;
defm : Order<SALTU, setult, setuge, setugt, setule>;

def : Pat<(select i32:$c, i32:$yes, i32:$no), (MOVNEZ $no, $yes, $c)>;
def : Pat<(select (i32 (setlt i32:$s, 0)), i32:$yes, i32:$no), (MOVLTZ $no, $yes, $s)>;
def : Pat<(select (i32 (setgt i32:$s, -1)), i32:$yes, i32:$no), (MOVGEZ $no, $yes, $s)>;

class BranchOn<dag condition, dag branch>
    : Pat<(brcond (i32 condition), bb:$to), !con(branch, !setdagop((ops bb:$to),
        !getdagop(branch)))>;

// "s holds t" is also "t mirrored s", and "s adjacent c" is "s holds c + 1".
multiclass BranchOnOrder<string branch, OneOf choices, PatFrag holds, PatFrag mirrored,
    PatFrag adjacent> {
  defvar onRegister = !cast<Instruction>(branch);
  defvar onConstant = !cast<Instruction>(branch # "I");
  def : BranchOn<(holds i32:$s, i32:$t), (onRegister $s, $t)>;
  def : BranchOn<(mirrored i32:$t, i32:$s), (onRegister $s, $t)>;
  def : BranchOn<(holds i32:$s, choices:$c), (onConstant $s, imm:$c)>;
  def : BranchOn<(adjacent i32:$s, Preceding<choices>:$c), (onConstant $s, (Successor imm:$c))>;
}
defm : BranchOnOrder<"BLT", SignedChoice, setlt, setgt, setle>;
defm : BranchOnOrder<"BGE", SignedChoice, setge, setle, setgt>;
defm : BranchOnOrder<"BLTU", UnsignedChoice, setult, setugt, setule>;
defm : BranchOnOrder<"BGEU", UnsignedChoice, setuge, setule, setugt>;

def : BranchOn<(setlt i32:$s, 0), (BLTZ $s)>;
def : BranchOn<(setle i32:$s, -1), (BLTZ $s)>;
def : BranchOn<(setge i32:$s, 0), (BGEZ $s)>;
def : BranchOn<(setgt i32:$s, -1), (BGEZ $s)>;

multiclass BranchOnEquality<PatFrag holds, string branch, Instruction onBits, Instruction onBit,
                            Instruction onAnyBit> {
  def : BranchOn<(holds i32:$s, i32:$t), (!cast<Instruction>(branch) $s, $t)>;
  def : BranchOn<(holds i32:$s, SignedChoice:$c), (!cast<Instruction>(branch # "I") $s, imm:$c)>;
  def : BranchOn<(holds i32:$s, 0), (!cast<Instruction>(branch # "Z") $s)>;
  def : BranchOn<(holds (and i32:$s, i32:$t), 0), (onBits $s, $t)>;
  def : BranchOn<(holds (and i32:$s, SingleBit:$c), 0), (onBit $s, (BitNumber imm:$c))>;
  def : BranchOn<(holds (and (srl i32:$s, i32:$t), 1), 0), (onAnyBit $s, $t)>;
  def : BranchOn<(holds (and i32:$s, (shl 1, i32:$t)), 0), (onAnyBit $s, $t)>;
}
defm : BranchOnEquality<seteq, "BEQ", BNONE, BBCI, BBC>;
defm : BranchOnEquality<setne, "BNE", BANY, BBSI, BBS>;

def : Pat<(brcond i32:$c, bb:$to), (BNEZ $c, bb:$to)>;
