#include "TableGen/generator/Machine.h"

using namespace llvm;

namespace q7 {

Machine::Machine(const RecordKeeper &Records)
    : Instructions(Records.getAllDerivedDefinitions("Q7Instruction")),
      Formats(Records.getAllDerivedDefinitions("Format")),
      Slots(Records.getAllDerivedDefinitions("Slot")),
      Files(Records.getAllDerivedDefinitions("Q7File")),
      States(Records.getAllDerivedDefinitions("State")) {
  auto SortByKey = [](RecordList &List, auto Key) {
    sort(List, [&](const Record *A, const Record *B) { return Key(A) < Key(B); });
  };
  SortByKey(Instructions, [](const Record *R) { return R->getName(); });
  SortByKey(Files, [](const Record *R) { return R->getID(); });
  SortByKey(Formats, [](const Record *R) { return R->getValueAsInt("Rank"); });
  SortByKey(Slots, [](const Record *R) {
    return std::pair(R->getValueAsDef("Parent")->getValueAsInt("Rank"),
                     R->getValueAsInt("Position"));
  });
}

uint64_t Machine::getSlotSet(const RecordList &Members) const {
  uint64_t Set = 0;
  for (const Record *Slot : Members)
    Set |= uint64_t(1) << (find(Slots, Slot) - Slots.begin());
  return Set;
}

uint64_t Machine::getAllowedSlots(const Record *Instruction) const {
  const Record *Placements = Instruction->getValueAsDef("Slots");
  return getSlotSet(Placements->getValueAsListOfDefs("Known")) |
         getSlotSet(Placements->getValueAsListOfDefs("Guessed"));
}

unsigned getFieldBits(const Record *Kind) {
  if (Kind->isSubClassOf("RegisterKind"))
    return Log2_64_Ceil(Kind->getValueAsDef("File")->getValueAsInt("Count"));
  if (size_t Choices = Kind->getValueAsListOfInts("Choices").size())
    return Log2_64_Ceil(Choices);
  int64_t Span = Kind->getValueAsInt("Max") - Kind->getValueAsInt("Min");
  return Log2_64_Ceil(Span / Kind->getValueAsInt("Step") + 1);
}

} // namespace q7
