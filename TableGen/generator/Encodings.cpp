#include "TableGen/generator/Encodings.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/TableGen/Error.h"

using namespace llvm;

namespace q7 {
namespace {

/// Expands "9-8 3" to 9, 8, 3.
BitList parseBits(const Record *Owner, StringRef Text) {
  BitList Bits;
  for (StringRef Run : split(Text.rtrim('?'), ' ')) {
    auto [FirstText, LastText] = Run.split('-');
    uint8_t First, Last;
    if (FirstText.getAsInteger(10, First) ||
        (LastText.empty() ? FirstText : LastText).getAsInteger(10, Last))
      PrintFatalError(Owner, "not a list of bits: " + Text);
    for (; First != Last; First += First < Last ? 1 : -1)
      Bits.push_back(First);
    Bits.push_back(Last);
  }
  return Bits;
}

const Record *findLayout(ArrayRef<const Record *> Candidates, const Record *Subject) {
  const auto *Found =
      find_if(Candidates, [&](const Record *R) { return R->getValueAsDef("Of") == Subject; });
  if (Found == Candidates.end())
    PrintFatalError(Subject, "has no entry in Encoding/Layouts.td");
  return *Found;
}

/// The provisional layout: the operands in assembly order, from the lowest bit that is free.
void packOperands(Placement &P, unsigned Bit) {
  for (const Record *Operand : P.Instruction->getValueAsListOfDefs("Operands")) {
    BitList &Window = P.Windows.emplace_back();
    while (Window.size() < getFieldBits(Operand->getValueAsDef("OperandKind")))
      Window.push_back(Bit++);
  }
}

void applySelector(const Record *Selector, SlotEncoding &Slot) {
  const Record *Instruction = Selector->getValueAsDef("Of");
  auto P =
      find_if(Slot.Placements, [&](const Placement &P) { return P.Instruction == Instruction; });
  if (P == Slot.Placements.end())
    return PrintError(Selector,
                      Instruction->getName() + " is not placed in " + Slot.Slot->getName());
  if (P->Vendor)
    return PrintError(Selector, "this placement already has a selector");
  std::vector<StringRef> Windows = Selector->getValueAsListOfStrings("Windows");
  if (Windows.size() != P->Windows.size())
    return PrintError(Selector,
                      Instruction->getName() + " has " + Twine(P->Windows.size()) + " operands");
  for (auto [Text, Window] : zip(Windows, P->Windows)) {
    BitList Bits = parseBits(Selector, Text);
    if (Bits.size() < Window.size())
      PrintError(Selector, Instruction->getName() + " needs " + Twine(Window.size()) +
                               " bits in window " + Text);
    Window.assign(Bits.rbegin(), Bits.rend());
  }
  P->Vendor = Selector;
  P->Word = Selector->getValueAsInt("Word");
}

void checkSlot(const SlotEncoding &Slot) {
  std::vector<uint64_t> Masks;
  for (const Placement &P : Slot.Placements) {
    std::string Name = (P.Instruction->getName() + " in " + Slot.Slot->getName()).str();
    if (P.Word == NoWord)
      PrintFatalError(P.Instruction, Name + " has no code yet: run `ninja -C build assign-codes`");
    uint64_t Mask = P.getOperandMask();
    if (P.Word & Mask || (P.Word | Mask) >> Slot.BundleBits.size())
      PrintFatalError(P.Instruction, "the code of " + Name + " does not fit around its operands");
    for (auto [Other, OtherMask] : zip(Slot.Placements, Masks))
      if (!((P.Word ^ Other.Word) & ~Mask & ~OtherMask))
        PrintFatalError(P.Instruction,
                        "the code of " + Name + " overlaps " + Other.Instruction->getName());
    Masks.push_back(Mask);
  }
}

} // namespace

uint64_t Placement::getOperandMask() const {
  uint64_t Mask = 0;
  for (const BitList &Window : Windows)
    for (unsigned Bit : Window)
      Mask |= uint64_t(1) << Bit;
  return Mask;
}

Encodings::Encodings(const RecordKeeper &Records) : M(Records) {
  for (const Record *Format : M.Formats)
    FormatBits.push_back(findLayout(Records.getAllDerivedDefinitions("FormatBits"), Format));
  for (const Record *Slot : M.Slots) {
    const Record *Layout = findLayout(Records.getAllDerivedDefinitions("SlotBits"), Slot);
    Slots.push_back({Slot, Layout, parseBits(Layout, Layout->getValueAsString("Bits")), {}});
  }
  for (const Record *Instruction : M.Instructions)
    for (uint64_t Set = M.getAllowedSlots(Instruction); Set; Set &= Set - 1) {
      SlotEncoding &Slot = Slots[countr_zero(Set)];
      Placement &P = Slot.Placements.emplace_back();
      P.Instruction = Instruction;
      packOperands(P, Slot.Layout->getValueAsInt("ProvisionalTagBits"));
    }
  for (const Record *Selector : Records.getAllDerivedDefinitions("Selector"))
    applySelector(Selector,
                  Slots[countr_zero(M.getSlotSet({Selector->getValueAsDef("TargetSlot")}))]);
  readProvisionalEncodings(*this);
}

void Encodings::verifyEncodings() const { for_each(Slots, checkSlot); }

} // namespace q7
