// Expands out-of-range branches, calls, loops and constants to longer forms.

#include "llvm-target/MC/Relaxation.h"
#include "llvm-target/MC/Specifiers.h"
#include "llvm/MC/MCExpr.h"

namespace llvm::Q7 {
namespace {

constexpr int32_t WordBytes = 3;

bool fitsWord(q7_opcode Opcode) { return q7_instructions[Opcode].slots >> Q7_SLOT_INST & 1; }

q7_opcode findByForm(q7_opcode q7_instruction::*Form, q7_opcode Opcode) {
  return q7_opcode(find_if(ArrayRef(q7_instructions, Q7_OPCODE_COUNT),
                           [&](const q7_instruction &Info) { return Info.*Form == Opcode; }) -
                   q7_instructions);
}

/// The 24-bit form of a branch or loop.
q7_opcode getWordForm(q7_opcode Opcode) {
  if (fitsWord(Opcode))
    return Opcode;
  q7_opcode Wider = q7_instructions[Opcode].wide_form;
  return Wider != Q7_NO_OPCODE ? Wider : findByForm(&q7_instruction::wide_form, Opcode);
}

bool hasSingleOperation(const MCBundle &P) {
  return count_if(P.Ops, [](const Operation &O) { return O.Op.opcode != Q7_OP_NOP; }) == 1;
}

/// Sets the target of Branch to Bytes after its own address.
void setBranchOffset(Operation &Branch, int32_t Bytes) {
  assert(Branch.hasTarget() && "Branch must have a code address operand");
  unsigned Last = Branch.getInstrDesc().operand_count - 1;
  Branch.Expressions[Last] = nullptr;
  Branch.Op.operands[Last] = Bytes - q7_get_origin_address(Q7_ORIGIN_NEXT_WORD, 0);
}

/// Branches on the opposite condition over a jump. If the slot lacks that branch, the original one
/// goes to the jump, which another jump skips.
SmallVector<MCBundle, 2> expandFarBranch(MCBundle P, Operation Branch, int Position) {
  SmallVector<MCBundle, 2> Sequence{{},
                                    MCBundle(Operation(Q7_OP_J, {}, Branch.getLastExpression()))};
  // A branch to the end of a loop would leave the loop, so it must land before that.
  if (P.Mode.IsInLoop)
    Sequence.emplace_back(Operation(Q7_OP_NOP_N));
  q7_opcode Inverse = Branch.getInstrDesc().inverse_form;
  if (!P.hasFormat() ||
      q7_get_slot_positions(q7_instructions[Inverse].slots, q7_format_id(P.Mode.Format)) >>
              Position &
          1) {
    Branch.Op.opcode = Inverse;
  } else {
    Operation Skip(Q7_OP_J);
    setBranchOffset(Skip, 2 * WordBytes);
    Sequence.insert(Sequence.begin() + 1, MCBundle(Skip));
  }
  P.Ops[Position] = Branch;
  P.assignSlots(q7_unrestricted_rules);
  for (Operation &Member : P.Ops)
    if (Member.isConditionalBranch())
      setBranchOffset(Member, q7_formats[P.Mode.Format].bytes + WordBytes);
  Sequence[0] = P;
  return Sequence;
}

/// Starts a short loop, then moves its bounds. The count's register is restored at the end.
SmallVector<MCBundle, 2> expandFarLoop(const Operation &Loop, MCContext &Context) {
  int32_t Count = Loop.Op.operands[0];
  const MCExpr *End = Loop.getLastExpression();
  SmallVector<MCBundle, 2> Sequence;
  if (Loop.Op.opcode != Q7_OP_LOOP) {
    Operation Skip = Loop.Op.opcode == Q7_OP_LOOPNEZ ? Operation(Q7_OP_BEQZ, {Count}, End)
                                                     : Operation(Q7_OP_BLTI, {Count, 1}, End);
    Sequence = expandFarBranch(MCBundle(Skip), Skip, 0);
  }
  size_t First = Sequence.size();
  for (q7_opcode Opcode : {Q7_OP_LOOP, Q7_OP_RSR_LEND, Q7_OP_WSR_LBEG})
    Sequence.emplace_back(Operation(Opcode, {Count}));
  Sequence.append(loadConstant(Count, End, Context));
  for (const Operation &Step :
       {Operation(Q7_OP_WSR_LEND, {Count}), Operation(Q7_OP_ISYNC),
        Operation(Q7_OP_RSR_LCOUNT, {Count}), Operation(Q7_OP_ADDI, {Count, Count, 1})})
    Sequence.emplace_back(Step);
  setBranchOffset(Sequence[First].Ops[0], (Sequence.size() - First) * WordBytes);
  return Sequence;
}

/// Calls indirectly, through the register that receives the return address.
SmallVector<MCBundle, 2> expandFarCall(const Operation &Call, MCContext &Context) {
  bool IsWindowed = Call.Op.opcode == Q7_OP_CALL8;
  int32_t Link = IsWindowed ? 8 : 0;
  SmallVector<MCBundle, 2> Sequence = loadConstant(Link, Call.getLastExpression(), Context);
  Sequence.emplace_back(Operation(IsWindowed ? Q7_OP_CALLX8 : Q7_OP_CALLX0, {Link}));
  return Sequence;
}

} // namespace

q7_opcode getWiderForm(q7_opcode Opcode) {
  q7_opcode Wide = q7_instructions[Opcode].wide_form;
  return Wide != Q7_NO_OPCODE ? Wide : findByForm(&q7_instruction::narrow_form, Opcode);
}

int findRelaxableOperation(const MCBundle &P) {
  if (P.Mode.IsFixed || P.Mode.IsFar)
    return -1;
  for (auto [Position, O] : enumerate(P.Ops))
    if (O.getLastExpression() &&
        (O.isConditionalBranch() || O.getInstrDesc().is_call ||
         (O.isLoop() && hasSingleOperation(P)) || (O.Op.opcode == Q7_OP_MOVI && P.Ops.size() == 1)))
      return Position;
  return -1;
}

void relaxBundle(MCBundle &P, const MCSubtargetInfo &STI) {
  assert(findRelaxableOperation(P) >= 0 && "P must have an operation with a longer form");
  q7_op &Op = P.Ops[findRelaxableOperation(P)].Op;
  q7_opcode Wide = q7_instructions[Op.opcode].wide_form;
  if (Wide != Q7_NO_OPCODE &&
      (fitsWord(Wide) ||
       (mayAddBundles(STI) && q7_get_allowed_slots(&getEncodingRules(STI), Wide)))) {
    Op.opcode = Wide;
    P.clearSlots();
  } else {
    P.Mode.IsFar = true;
  }
}

SmallVector<MCBundle, 2> expandFarForm(MCBundle P, MCContext &Context) {
  assert(P.Mode.IsFar && "P must have been relaxed to its far form");
  P.Mode.IsFar = false;
  bool IsAlone = hasSingleOperation(P);
  if (IsAlone)
    P.clearSlots();
  int Position = findRelaxableOperation(P);
  Operation Far = P.Ops[Position];
  if (Far.Op.opcode == Q7_OP_MOVI)
    return loadConstant(Far.Op.operands[0], Far.getLastExpression(), Context);
  if (Far.getInstrDesc().is_call)
    return expandFarCall(Far, Context);
  if (IsAlone)
    Far.Op.opcode = getWordForm(Far.Op.opcode);
  return Far.isLoop() ? expandFarLoop(Far, Context) : expandFarBranch(P, Far, Position);
}

SmallVector<MCBundle, 2> loadConstant(int32_t Register, const MCExpr *Value, MCContext &Context) {
  SmallVector<MCBundle, 2> Pair;
  for (Specifier Half : {S_Hi, S_Lo})
    Pair.emplace_back(Operation(Q7_OP_CONST16, {Register},
                                MCSpecifierExpr::create(Value, Half, Context, Value->getLoc())));
  return Pair;
}

} // namespace llvm::Q7
