// Writes the tables that lib/isa/codes.h declares.

#include "TableGen/generator/Encodings.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/TableGenBackend.h"
#include <map>

using namespace llvm;
using namespace q7;

namespace {

/// A q7_run for each stretch of consecutive bits, and the terminator.
std::string describeRuns(const BitList &Bits) {
  std::string Text;
  for (size_t First = 0, End; First < Bits.size(); First = End) {
    for (End = First + 1; End < Bits.size() && Bits[End] == Bits[End - 1] + 1;)
      ++End;
    Text += formatv("{{{}, {}}, ", Bits[First], End - First);
  }
  return Text + "{0, 0}, ";
}

class CodeWriter {
public:
  CodeWriter(const RecordKeeper &Records, raw_ostream &OS) : E(Records), OS(OS) {}

  void writeTables() {
    E.verifyEncodings();
    writeFormats();
    writeCodes();
    writeSlots();
    writeVendorRules();
  }

private:
  void writeFormats() {
    OS << "static const q7_format_code default_format_codes[] = {\n";
    for (const Record *Bits : E.FormatBits)
      OS << formatv("  {{{:x}, {:x}, 0},\n", Bits->getValueAsInt("Mask"),
                    Bits->getValueAsInt("Pattern"));
    OS << "};\n";
  }

  /// Where the placement's windows start in q7_windows.
  size_t internWindows(const Placement &P) {
    std::string Text;
    for (const BitList &Window : P.Windows)
      Text += describeRuns(Window);
    auto [Entry, IsNew] = WindowStarts.try_emplace(Text, RunCount);
    if (IsNew) {
      WindowRows += "  " + Text + "\n";
      RunCount += count(Text, '{');
    }
    return Entry->second;
  }

  void writeCodes() {
    for (const SlotEncoding &Slot : E.Slots)
      for (const Placement &P : Slot.Placements)
        ByInstruction[P.Instruction].emplace_back(&Slot, &P);
    std::string Firsts;
    OS << "static const q7_code default_codes[] = {\n";
    for (auto [Opcode, Instruction] : enumerate(E.M.Instructions)) {
      Firsts += formatv("  {},\n", Indices.size());
      for (auto [Slot, P] : ByInstruction[Instruction]) {
        Indices.try_emplace(P, Indices.size());
        OS << formatv("  {{{:x}, {}, {}, Q7_MATCH_{}},\n", P->Word, internWindows(*P), Opcode,
                      P->getMatchKind());
      }
    }
    OS << "};\nstatic const uint16_t default_first_codes[] = {\n"
       << Firsts << "};\nstatic const q7_run default_windows[] = {\n"
       << WindowRows << "};\n";
  }

  /// The slot's codes by operand mask, then by word. Opcodes without operands, nop among them,
  /// come first.
  std::string describeGroups(const SlotEncoding &Slot) {
    std::map<uint64_t, std::map<uint64_t, size_t>> Groups;
    for (const Placement &P : Slot.Placements)
      Groups[P.getOperandMask()][P.Word] = Indices[&P];
    std::string Text;
    for (const auto &[Mask, Members] : Groups)
      Text += formatv("    {{{:x}, {}, (const uint16_t[]){{{}}},\n", Mask, Members.size(),
                      make_second_range(Members));
    return Text + "    {0, 0, NULL}";
  }

  void writeSlots() {
    OS << "static const q7_slot_code default_slot_codes[] = {\n";
    for (const SlotEncoding &Slot : E.Slots)
      OS << formatv("  {{(const q7_run[]){{{}}, (const q7_code_group[]){{\n{}}},\n",
                    describeRuns(Slot.BundleBits), describeGroups(Slot));
    OS << "};\n";
  }

  void writeVendorRules() {
    std::string Formats = "0";
    OS << "static const q7_slot_set exact_slots[] = {\n";
    for (const Record *Instruction : E.M.Instructions) {
      RecordList Exact;
      for (auto [Slot, P] : ByInstruction[Instruction]) {
        if (P->getMatchKind() != "EXACT")
          continue;
        Exact.push_back(Slot->Slot);
        std::string Format =
            formatv(" | 1 << Q7_FORMAT_{} ", Slot->Slot->getValueAsDef("Parent")->getName());
        if (Instruction->getName() != "NOP" && !StringRef(Formats).contains(Format))
          Formats += Format;
      }
      OS << formatv("  {:x},\n", E.M.getSlotSet(Exact));
    }
    OS << formatv("};\nq7_rules q7_vendor_rules = {{{}, exact_slots};\n", Formats);
  }

  Encodings E;
  raw_ostream &OS;
  DenseMap<const Record *, std::vector<std::pair<const SlotEncoding *, const Placement *>>>
      ByInstruction;
  DenseMap<const Placement *, size_t> Indices;
  StringMap<size_t> WindowStarts;
  std::string WindowRows;
  size_t RunCount = 0;
};

void emitCodes(const RecordKeeper &Records, raw_ostream &OS) {
  CodeWriter(Records, OS).writeTables();
}

TableGen::Emitter::Opt Codes("gen-codes", emitCodes, "The tables of lib/isa/codes.c");

} // namespace
