// The modulo reservation table: a bipartite matching of operations to slots.

#include "llvm-target/CodeGen/Pipeliner/ReservationTable.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::sched;

SlotCache::SlotCache(const q7_rules &Rules, ArrayRef<q7_opcode> Opcodes) : Rules(Rules) {
  for (q7_opcode Opcode : Opcodes) {
    Operation Op = {
        Opcode, q7_get_allowed_slots(&Rules, Opcode), q7_instructions[Opcode].memory_units, 0, {}};
    Op.Class = find_if(Ops,
                       [&](const Operation &Other) {
                         return Other.Slots == Op.Slots && Other.MemoryUnits == Op.MemoryUnits;
                       }) -
               Ops.begin();
    for (auto [Format, Positions] : enumerate(Op.Positions))
      Positions = q7_get_slot_positions(Op.Slots, q7_format_id(Format));
    Ops.push_back(Op);
  }
}

bool SlotCache::assignSlots(ArrayRef<unsigned> Members, q7_format_set Formats,
                            q7_slot_assignment *Layout) const {
  assert(Members.size() <= Q7_MAX_SLOTS && "too many operations for a bundle");
  q7_opcode Opcodes[Q7_MAX_SLOTS];
  transform(Members, Opcodes, [&](unsigned Op) { return Ops[Op].Opcode; });
  q7_rules Narrowed = {q7_format_set(Rules.formats & Formats), Rules.slots};
  return q7_assign_slots(&Narrowed, Opcodes, Members.size(), Layout) == Q7_LEGAL;
}

q7_format_set SlotCache::getFormats(ArrayRef<unsigned> Members) {
  if (Members.size() > Q7_MAX_SLOTS)
    return 0;
  constexpr unsigned ClassBits = 60 / Q7_MAX_SLOTS;
  assert(Ops.size() < 1 << ClassBits && "a class does not fit in the key");
  uint64_t Key = 0;
  for (unsigned Op : Members)
    Key = Key << ClassBits | (Ops[Op].Class + 1);
  auto [Entry, IsNew] = FormatsByClasses.try_emplace(Key);
  if (IsNew)
    for (unsigned Format = 0; Format < q7_format_count; ++Format)
      Entry->second |= assignSlots(Members, 1 << Format, nullptr) << Format;
  return Entry->second;
}

ReservationTable::ReservationTable(SlotCache &Slots, ArrayRef<q7_format_id> Formats,
                                   uint64_t &StepCount)
    : Slots(Slots), StepCount(StepCount) {
  State.Ops.resize(Slots.Ops.size());
  for (q7_format_id Format : Formats)
    State.Cycles.push_back({Format});
  for (unsigned Op = 0; Op < Slots.Ops.size() && IsComplete; ++Op) {
    HasDoubleAccess |= Slots.Ops[Op].MemoryUnits > 1;
    IsComplete = assignSlot(Op);
  }
}

SmallVector<unsigned, Q7_MAX_SLOTS + 1> ReservationTable::getBoundOperations(unsigned Cycle) const {
  SmallVector<unsigned, Q7_MAX_SLOTS + 1> Bound;
  for (int Op : State.Cycles[Cycle].Ops)
    if (Op >= 0 && State.Ops[Op].IsBound)
      Bound.push_back(Op);
  return Bound;
}

inline unsigned ReservationTable::getAllowedPositions(unsigned Op, unsigned Cycle) const {
  // Slots alone keep a bundle within its load/store units, unless one access takes both.
  if (HasDoubleAccess && Slots.Ops[Op].MemoryUnits && !State.Ops[Op].IsBound) {
    unsigned Units = Slots.Ops[Op].MemoryUnits;
    for (unsigned Other : getBoundOperations(Cycle))
      Units += Slots.Ops[Other].MemoryUnits;
    if (Units > Q7_MEMORY_UNITS)
      return 0;
  }
  return Slots.Ops[Op].Positions[State.Cycles[Cycle].Format];
}

void ReservationTable::releaseSlot(unsigned Op) {
  State.Cycles[State.Ops[Op].Cycle].Ops[State.Ops[Op].Position] = -1;
}

/// Finds the operation a slot along an augmenting path. Changes nothing if there is none.
bool ReservationTable::assignSlot(unsigned Op) {
  VisitedPositions.assign(State.Cycles.size(), 0);
  VisitedClasses.clear();
  return findAugmentingPath(Op);
}

bool ReservationTable::findAugmentingPath(unsigned Op) {
  SlotAssignment &Own = State.Ops[Op];
  unsigned First = Own.IsBound ? Own.Cycle : 0, End = Own.IsBound ? First + 1 : State.Cycles.size();
  if (!Own.IsBound) {
    // Another with the same allowed slots is already looking at the same slots.
    q7_slot_set Class = Slots.Ops[Op].Slots;
    if (is_contained(VisitedClasses, Class))
      return false;
    VisitedClasses.push_back(Class);
  }
  StepCount += End - First;
  for (bool MayEvict : {false, true})
    for (unsigned Cycle = First; Cycle < End; ++Cycle)
      for (unsigned Open = getAllowedPositions(Op, Cycle); Open; Open &= Open - 1) {
        int Position = countr_zero(Open), &Occupant = State.Cycles[Cycle].Ops[Position];
        if (Occupant >= 0) {
          if (!MayEvict || VisitedPositions[Cycle] >> Position & 1)
            continue;
          VisitedPositions[Cycle] |= 1 << Position;
          if (!findAugmentingPath(Occupant))
            continue;
        }
        Occupant = Op;
        Own.Cycle = Cycle;
        Own.Position = Position;
        return true;
      }
  return false;
}

/// Binds Op to Cycle in a new format. Partner, if there is one, takes the modulo cycle's old
/// format.
bool ReservationTable::reassignSlot(unsigned Op, unsigned Cycle, q7_format_id Format, int Partner) {
  SavedState = State;
  StepCount += Slots.Ops.size() / 8;
  releaseSlot(Op);
  State.Ops[Op] = {int(Cycle), 0, true};
  SmallVector<unsigned, 2 * Q7_MAX_SLOTS + 1> Unassigned = {Op};
  auto ChangeFormat = [&](Bundle &Changed, q7_format_id To) {
    copy_if(Changed.Ops, std::back_inserter(Unassigned), [](int Held) { return Held >= 0; });
    Changed = {To};
  };
  if (Partner >= 0)
    ChangeFormat(State.Cycles[Partner], State.Cycles[Cycle].Format);
  ChangeFormat(State.Cycles[Cycle], Format);
  partition(Unassigned, [&](unsigned Held) { return State.Ops[Held].IsBound; });
  if (all_of(Unassigned, [&](unsigned Held) { return assignSlot(Held); }))
    return true;
  std::swap(State, SavedState);
  return false;
}

bool ReservationTable::bindOperation(unsigned Op, unsigned Cycle) {
  assert(!State.Ops[Op].IsBound && "the operation is already bound");
  auto Members = getBoundOperations(Cycle);
  Members.push_back(Op);
  q7_format_set Feasible = Slots.getFormats(Members);
  if (!canFormBundle(Feasible, Q7_ALL_FORMATS))
    return false;

  q7_format_id Old = State.Cycles[Cycle].Format;
  if (canFormBundle(Feasible, 1 << Old)) {
    if (HasDoubleAccess && Slots.Ops[Op].MemoryUnits) {
      if (reassignSlot(Op, Cycle, Old, -1))
        return true;
    } else {
      SlotAssignment Before = State.Ops[Op];
      releaseSlot(Op);
      State.Ops[Op] = {int(Cycle), 0, true};
      if (assignSlot(Op))
        return true;
      State.Ops[Op] = Before;
      State.Cycles[Before.Cycle].Ops[Before.Position] = Op;
    }
  }

  for (unsigned Index = q7_format_count; Index--;) {
    auto Format = q7_format_id(Index);
    if (Format == Old || !canFormBundle(Feasible, 1 << Format))
      continue;
    int Partner = -1;
    size_t Fewest = SIZE_MAX;
    for (unsigned Other = 0; Other < State.Cycles.size() && Fewest; ++Other)
      if (State.Cycles[Other].Format == Format)
        if (auto Bound = getBoundOperations(Other);
            Bound.size() < Fewest && canFormBundle(Slots.getFormats(Bound), 1 << Old)) {
          Partner = Other;
          Fewest = Bound.size();
        }
    if ((Partner >= 0 && reassignSlot(Op, Cycle, Format, Partner)) ||
        reassignSlot(Op, Cycle, Format, -1))
      return true;
  }
  return false;
}

bool ReservationTable::exchangeOperations(unsigned A, unsigned B) {
  const int Cycles[] = {State.Ops[A].Cycle, State.Ops[B].Cycle};
  SmallVector<unsigned, Q7_MAX_SLOTS + 1> Members[] = {getBoundOperations(Cycles[0]),
                                                       getBoundOperations(Cycles[1])};
  std::swap(*find(Members[0], A), *find(Members[1], B));
  if (!canFormBundle(Slots.getFormats(Members[0]), Q7_ALL_FORMATS) ||
      !canFormBundle(Slots.getFormats(Members[1]), Q7_ALL_FORMATS))
    return false;
  for (auto [Cycle, Ops] : zip(Cycles, Members)) {
    q7_slot_assignment Layout;
    Slots.assignSlots(Ops, Slots.getFormats(Ops), &Layout);
    State.Cycles[Cycle] = {Layout.format};
    for (auto [Op, Position] : zip(Ops, Layout.position)) {
      State.Cycles[Cycle].Ops[Position] = Op;
      State.Ops[Op] = {Cycle, Position, true};
    }
  }
  return true;
}
