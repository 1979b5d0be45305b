// The bit pattern of every placement, gathered from TableGen/Encoding/.

#ifndef Q7_TABLEGEN_GENERATOR_ENCODINGS_H
#define Q7_TABLEGEN_GENERATOR_ENCODINGS_H

#include "TableGen/generator/Machine.h"

namespace q7 {

/// Bit numbers, least significant first.
using BitList = llvm::SmallVector<uint8_t, 16>;

constexpr uint64_t NoWord = UINT64_MAX;

struct Placement {
  const llvm::Record *Instruction;
  const llvm::Record *Vendor = nullptr; ///< its Selector, unless the encoding is provisional
  uint64_t Word = NoWord;               ///< with every operand zero
  llvm::SmallVector<BitList, 4> Windows;

  uint64_t getOperandMask() const;
  llvm::StringRef getMatchKind() const {
    return Vendor ? Vendor->getValueAsString("Match") : "PROVISIONAL";
  }
};

struct SlotEncoding {
  const llvm::Record *Slot, *Layout;
  BitList BundleBits;
  std::vector<Placement> Placements; ///< in opcode order
};

struct Encodings {
  /// Reads the records, and provisional encodings from the table that -provisional-encodings names.
  explicit Encodings(const llvm::RecordKeeper &Records);

  /// Stops the build unless every placement has a code and no two of a slot overlap.
  void verifyEncodings() const;

  Machine M;
  RecordList FormatBits;           ///< indexed like M.Formats
  std::vector<SlotEncoding> Slots; ///< indexed like M.Slots
};

/// Gives each placement that the frozen table lists its code.
void readProvisionalEncodings(Encodings &E);

} // namespace q7

#endif
