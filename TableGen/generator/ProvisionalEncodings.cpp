// The frozen table of provisional encodings: reading it, and extending it to new placements.
//
// In each slot the codes form a prefix code. An instruction with n operand bits takes an aligned
// block of 2^n words, cut from the smallest free block that holds it. That keeps the free space in
// blocks of distinct sizes, so a later instruction fits whenever enough words are left.

#include "TableGen/generator/Encodings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/LineIterator.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"
#include <set>

using namespace llvm;
using namespace q7;

namespace {

cl::opt<std::string> TablePath("provisional-encodings",
                               cl::desc("The frozen table of provisional encodings"));

constexpr StringLiteral Header =
    "# Provisional encodings, for the placements whose vendor selector is unknown. Never edit a "
    "code:\n"
    "# `ninja -C build assign-codes` adds those of new placements and leaves the rest alone.\n"
    "# Record, operand bits, then each slot's word with the operands zero.\n";

unsigned countOperandBits(const Placement &P) { return popcount(P.getOperandMask()); }

/// The words of a slot that no code has taken, without the slot's tag.
class FreeSpace {
public:
  explicit FreeSpace(const SlotEncoding &Slot)
      : TagBits(Slot.Layout->getValueAsInt("ProvisionalTagBits")),
        Tag(Slot.Layout->getValueAsInt("ProvisionalTag")) {
    unsigned Width = Slot.BundleBits.size(), Used = Slot.Layout->getValueAsInt("UsedBits");
    if (Used == Width)
      Blocks.emplace(Width - TagBits, 0);
    for (unsigned Bits = Used; Bits < Width; ++Bits)
      Blocks.emplace(Bits, uint64_t(1) << Bits);
    for (const Placement &P : Slot.Placements)
      if (P.Word != NoWord && !P.Vendor)
        reserveBlock(countOperandBits(P), P.Word >> TagBits);
  }

  uint64_t allocateBlock(unsigned Bits) {
    auto Smallest = Blocks.lower_bound({Bits, 0});
    if (Smallest == Blocks.end())
      return NoWord;
    uint64_t Start = Smallest->second;
    reserveBlock(Bits, Start);
    return Start << TagBits | Tag;
  }

  uint64_t countFreeWords() const {
    uint64_t Sum = 0;
    for (auto [Bits, Start] : Blocks)
      Sum += uint64_t(1) << Bits;
    return Sum;
  }

private:
  void reserveBlock(unsigned Bits, uint64_t Start) {
    for (unsigned Size = Bits; Size < 64; ++Size)
      if (Blocks.erase({Size, Start >> Size << Size})) {
        while (Size-- > Bits)
          Blocks.emplace(Size, (Start >> Size ^ 1) << Size);
        return;
      }
  }

  unsigned TagBits;
  uint64_t Tag;
  std::set<std::pair<unsigned, uint64_t>> Blocks; ///< log2 of the size, and the first word
};

void assignCodes(SlotEncoding &Slot) {
  std::vector<Placement *> Waiting;
  for (Placement &P : Slot.Placements)
    if (P.Word == NoWord)
      Waiting.push_back(&P);
  sort(Waiting, [](Placement *A, Placement *B) {
    return std::pair(countOperandBits(*B), A) < std::pair(countOperandBits(*A), B);
  });
  FreeSpace Space(Slot);
  for (Placement *P : Waiting)
    if ((P->Word = Space.allocateBlock(countOperandBits(*P))) == NoWord)
      PrintError(P->Instruction,
                 formatv("{} has no room left for the {} operand bits of {}", Slot.Slot->getName(),
                         countOperandBits(*P), P->Instruction->getName()));
}

void emitProvisionalEncodings(const RecordKeeper &Records, raw_ostream &OS) {
  Encodings E(Records);
  for_each(E.Slots, assignCodes);
  E.verifyEncodings();
  DenseMap<const Record *, std::string> Rows;
  for (const SlotEncoding &Slot : E.Slots)
    for (const Placement &P : Slot.Placements)
      if (!P.Vendor) {
        std::string &Row = Rows[P.Instruction];
        if (Row.empty())
          Row = formatv("{}\t{}", P.Instruction->getName(), countOperandBits(P));
        Row += formatv("\t{}={:x-}", Slot.Slot->getName(), P.Word);
      }
  OS << Header;
  for (const Record *Instruction : E.M.Instructions)
    if (Rows.contains(Instruction))
      OS << Rows[Instruction] << '\n';
}

/// For each slot: how many of the vendor's opcodes have no record yet, and how many operand bits
/// each of them could have.
void printFreeSpace(const RecordKeeper &Records, raw_ostream &OS) {
  for (const SlotEncoding &Slot : Encodings(Records).Slots) {
    int64_t Missing = Slot.Layout->getValueAsInt("Census") - int64_t(Slot.Placements.size());
    if (Missing > 0 && Slot.BundleBits.size() > 16)
      OS << formatv("{}: {} placed, room for {} more with {} operand bits each\n",
                    Slot.Slot->getName(), Slot.Placements.size(), Missing,
                    int(Log2_64(FreeSpace(Slot).countFreeWords() / Missing)));
  }
}

TableGen::Emitter::Opt Assign("gen-provisional-encodings", emitProvisionalEncodings,
                              "The table of provisional encodings, extended to new placements");
TableGen::Emitter::Opt Room("print-room", printFreeSpace,
                            "The space left for provisional encodings");

} // namespace

void q7::readProvisionalEncodings(Encodings &E) {
  auto Table = MemoryBuffer::getFile(TablePath);
  if (!Table)
    PrintFatalError("cannot read " + TablePath + ": " + Table.getError().message());
  DenseMap<std::pair<StringRef, StringRef>, Placement *> Provisional;
  for (SlotEncoding &Slot : E.Slots)
    for (Placement &P : Slot.Placements)
      if (!P.Vendor)
        Provisional[{P.Instruction->getName(), Slot.Slot->getName()}] = &P;

  for (line_iterator Line(**Table, true, '#'); !Line.is_at_end(); ++Line) {
    SmallVector<StringRef> Fields;
    SplitString(*Line, Fields);
    auto ParseNumber = [&](StringRef Text, unsigned Radix) {
      uint64_t Value;
      if (Text.getAsInteger(Radix, Value))
        PrintFatalError(TablePath + ":" + Twine(Line.line_number()) + ": not a number: " + Text);
      return Value;
    };
    for (size_t I = 2; I < Fields.size(); ++I) {
      auto [Slot, Word] = Fields[I].split('=');
      // An instruction whose operands changed is a new one.
      Placement *P = Provisional.lookup({Fields[0], Slot});
      if (P && countOperandBits(*P) == ParseNumber(Fields[1], 10))
        P->Word = ParseNumber(Word, 16);
    }
  }
}
