// Slot assignment and its diagnostics for the assembler.

#include "llvm-target/MC/BundleChecker.h"
#include "llvm-target/MC/Relaxation.h"

namespace llvm::Q7 {
namespace {

constexpr q7_slot_set StandaloneSlots =
    1 << Q7_SLOT_INST16A | 1 << Q7_SLOT_INST16B | 1 << Q7_SLOT_INST;

/// Replaces a 16-bit form with the 24-bit one, and a branch with its .w15 form, for use in a
/// bundle.
void widenOperation(Operation &O) {
  if (O.Op.opcode == Q7_OP_MOV_N) {
    SMLoc Loc = O.Loc;
    O = Operation(Q7_OP_OR, {O.Op.operands[0], O.Op.operands[1], O.Op.operands[1]});
    O.Loc = Loc;
  }
  for (q7_opcode Form = O.Op.opcode; Form != Q7_NO_OPCODE; Form = getWiderForm(Form))
    if (q7_instructions[Form].slots & ~StandaloneSlots) {
      O.Op.opcode = Form;
      return;
    }
}

/// The position of the first operation that its slot does not take, or the number of operations.
unsigned findSlotMismatch(const MCBundle &P, const q7_rules &Rules, q7_format_id Format) {
  unsigned Position = 0;
  while (Position < P.Ops.size() &&
         q7_get_slot_positions(q7_get_allowed_slots(&Rules, P.Ops[Position].Op.opcode), Format) >>
                 Position &
             1)
    ++Position;
  return Position;
}

bool assignSlotsInOrder(MCBundle &P, const q7_rules &Rules) {
  for (auto [Format, Info] : enumerate(getFormats()))
    if (Info.slot_count == P.Ops.size() && Rules.formats >> Format & 1 &&
        findSlotMismatch(P, Rules, q7_format_id(Format)) == P.Ops.size()) {
      P.Mode.Format = Format;
      return q7_assign_slots(&Rules, P.getOpcodes().data(), P.Ops.size(), nullptr) == Q7_LEGAL;
    }
  return false;
}

BundleError createAssignmentError(const MCBundle &P, const q7_rules &Rules) {
  BundleError R{};
  R.Loc = P.Ops[q7_append_assignment_error(&R.Message, &Rules, P.getOpcodes().data(), P.Ops.size())]
              .Loc;
  return R;
}

/// A named format takes its operations in slot order. With fewer operations than slots, any order
/// is tried.
std::optional<BundleError> assignNamedFormat(MCBundle &P, const q7_rules &Rules) {
  auto Format = q7_format_id(P.Mode.Format);
  const q7_format &Info = q7_formats[Format];
  BundleError R{};
  if (P.Ops.size() > Info.slot_count) {
    R.Loc = P.Ops[Info.slot_count].Loc;
    q7_append_format(&R.Message, "format %s has only %d slots", Info.name, Info.slot_count);
    return R;
  }
  if (q7_assign_slots(&Rules, P.getOpcodes().data(), P.Ops.size(), nullptr) == Q7_TOO_MANY_ACCESSES)
    return createAssignmentError(P, Rules);

  unsigned Written = P.Ops.size();
  MCBundle Reordered = P;
  P.Ops.resize(Info.slot_count);
  unsigned Mismatch = findSlotMismatch(P, Rules, Format);
  if (Mismatch == Info.slot_count)
    return std::nullopt;
  Reordered.clearSlots();
  if (Written < Info.slot_count &&
      Reordered.assignSlots({q7_format_set(1 << Format), Rules.slots}) &&
      findSlotMismatch(Reordered, Rules, Format) == Info.slot_count) {
    P = Reordered;
    return std::nullopt;
  }

  const Operation &Mismatched = P.Ops[Mismatch];
  R.Loc = P.Ops[std::min(Mismatch, Written - 1)].Loc;
  bool IsUnknown = Mismatched.getInstrDesc().slots >> (Info.first_slot + Mismatch) & 1;
  q7_append_format(&R.Message,
                   IsUnknown ? "the vendor's encoding of %s in %s slot %u is not known"
                             : "%s does not fit %s slot %u",
                   Mismatched.getInstrDesc().mnemonic, Info.name, Mismatch);
  if (q7_slot_set Slots = q7_get_allowed_slots(&Rules, Mismatched.Op.opcode)) {
    q7_append_format(&R.Message, IsUnknown ? "; it is known only " : "; it fits only ");
    q7_append_slots(&R.Message, Slots);
  }
  return R;
}

std::optional<BundleError> assignAnyFormat(MCBundle &P, const q7_rules &Rules) {
  if (P.Ops.size() > Q7_MAX_SLOTS)
    return createAssignmentError(P, Rules);
  if (assignSlotsInOrder(P, Rules))
    return std::nullopt;
  P.clearSlots();
  if (!P.assignSlots(Rules))
    return createAssignmentError(P, Rules);
  return std::nullopt;
}

std::optional<BundleError> findWriteConflict(const MCBundle &P) {
  SmallVector<q7_op, Q7_MAX_SLOTS> Ops;
  for (const Operation &O : P.Ops)
    Ops.push_back(O.Op);
  q7_write_conflict Conflict;
  if (!q7_find_write_conflict(Ops.data(), Ops.size(), &Conflict))
    return std::nullopt;
  BundleError R{P.Ops[Conflict.second].Loc, {}};
  q7_append_write_conflict(&R.Message, Ops.data(), &Conflict);
  return R;
}

} // namespace

std::optional<BundleError> checkAndAssignSlots(MCBundle &P, const q7_rules &Rules) {
  // As written first, so that an operation keeps its own form wherever that has a slot.
  for (bool IsWidened : {false, true}) {
    MCBundle Candidate = P;
    if (IsWidened)
      for_each(Candidate.Ops, widenOperation);
    if (std::optional<BundleError> Conflict = findWriteConflict(Candidate))
      return Conflict;
    std::optional<BundleError> R =
        P.Mode.IsNamed ? assignNamedFormat(Candidate, Rules) : assignAnyFormat(Candidate, Rules);
    if (!R) {
      P = std::move(Candidate);
      break;
    }
    if (IsWidened || P.Mode.IsFixed)
      return R;
  }
  return std::nullopt;
}

} // namespace llvm::Q7
