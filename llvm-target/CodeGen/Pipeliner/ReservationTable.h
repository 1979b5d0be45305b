// The bundles of a modulo schedule. Every operation always holds some slot, even before it has a
// modulo cycle of its own, so no choice of modulo cycle can leave a later operation without one.

#ifndef Q7_LLVM_TARGET_CODEGEN_PIPELINER_RESERVATIONTABLE_H
#define Q7_LLVM_TARGET_CODEGEN_PIPELINER_RESERVATIONTABLE_H

#include "lib/isa/bundle.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"

namespace llvm::Q7::sched {

/// Caches what q7_assign_slots and q7_get_slot_positions give for the operations of one loop.
class SlotCache {
public:
  SlotCache(const q7_rules &Rules, ArrayRef<q7_opcode> Opcodes);

  struct Operation {
    q7_opcode Opcode;
    q7_slot_set Slots;
    unsigned MemoryUnits;
    unsigned Class; ///< the first operation with the same slots and memory units
    std::array<uint8_t, Q7_MAX_FORMATS> Positions;
  };

  /// The formats that hold all of Members.
  q7_format_set getFormats(ArrayRef<unsigned> Members);
  bool assignSlots(ArrayRef<unsigned> Members, q7_format_set Formats,
                   q7_slot_assignment *Layout) const;

  std::vector<Operation> Ops;

private:
  const q7_rules &Rules;
  DenseMap<uint64_t, q7_format_set> FormatsByClasses;
};

class ReservationTable {
public:
  /// Formats has one for each modulo cycle. They change as needed.
  ReservationTable(SlotCache &Slots, ArrayRef<q7_format_id> Formats, uint64_t &StepCount);

  /// Whether every operation found a slot.
  bool isComplete() const { return IsComplete; }
  /// Binds an unbound operation to a modulo cycle, if the others still fit.
  bool bindOperation(unsigned Op, unsigned Cycle);
  void releaseOperation(unsigned Op) { State.Ops[Op].IsBound = false; }
  /// Binds a released operation to the modulo cycle that it still occupies.
  void restoreOperation(unsigned Op) { State.Ops[Op].IsBound = true; }
  /// Lets two operations exchange modulo cycles, once all are bound.
  bool exchangeOperations(unsigned A, unsigned B);
  /// The operations that are bound to the modulo cycle.
  SmallVector<unsigned, Q7_MAX_SLOTS + 1> getBoundOperations(unsigned Cycle) const;

private:
  struct SlotAssignment {
    int Cycle = -1, Position = 0;
    bool IsBound = false;
  };
  struct Bundle {
    q7_format_id Format;
    std::array<int, Q7_MAX_SLOTS> Ops = {-1, -1, -1, -1, -1};
  };
  struct Assignment {
    SmallVector<SlotAssignment, 0> Ops;
    SmallVector<Bundle, 0> Cycles;
  };

  /// Whether Formats has one of the formats in Feasible. Counts as steps of the search.
  bool canFormBundle(q7_format_set Feasible, q7_format_set Formats) const {
    StepCount += 4;
    return Feasible & Formats;
  }
  unsigned getAllowedPositions(unsigned Op, unsigned Cycle) const;
  void releaseSlot(unsigned Op);
  bool assignSlot(unsigned Op);
  bool findAugmentingPath(unsigned Op);
  bool reassignSlot(unsigned Op, unsigned Cycle, q7_format_id Format, int Partner);

  SlotCache &Slots;
  uint64_t &StepCount;
  Assignment State, SavedState;
  bool IsComplete = true, HasDoubleAccess = false;
  SmallVector<uint8_t, 0> VisitedPositions;
  SmallVector<q7_slot_set, 16> VisitedClasses;
};

} // namespace llvm::Q7::sched

#endif
