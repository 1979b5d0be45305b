// The records of the machine description, in the order of the generated enums.

#ifndef Q7_TABLEGEN_GENERATOR_MACHINE_H
#define Q7_TABLEGEN_GENERATOR_MACHINE_H

#include "llvm/TableGen/Record.h"

namespace q7 {

using RecordList = std::vector<const llvm::Record *>;

struct Machine {
  explicit Machine(const llvm::RecordKeeper &Records);

  /// The slots as a bit set, indexed like Slots.
  uint64_t getSlotSet(const RecordList &Members) const;
  /// Every slot that the instruction may go in, as a bit set.
  uint64_t getAllowedSlots(const llvm::Record *Instruction) const;

  RecordList Instructions; ///< by name, which is also the order of LLVM's opcodes
  RecordList Formats;      ///< by rank
  RecordList Slots;        ///< by format, then position
  RecordList Files;
  RecordList States;
};

/// The width of the field that holds an operand of this Kind.
unsigned getFieldBits(const llvm::Record *Kind);

} // namespace q7

#endif
