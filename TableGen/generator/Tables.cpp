// Writes the enums and tables that lib/isa/isa.h declares.

#include "TableGen/generator/Machine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace q7;

namespace {

void emitEnum(raw_ostream &OS, StringRef Type, StringRef Prefix, ArrayRef<const Record *> Members,
              StringRef Count) {
  OS << "typedef enum {\n";
  for (const Record *Member : Members)
    OS << "  " << Prefix << Member->getName() << ",\n";
  OS << "  " << Count << "\n} " << Type << ";\n\n";
}

void emitEnums(const RecordKeeper &Records, raw_ostream &OS) {
  Machine M(Records);
  // A COUNT is that of the records. A MAX limits the ids that a core file can have.
  emitEnum(OS, "q7_opcode", "Q7_OP_", M.Instructions, "Q7_OPCODE_COUNT, Q7_MAX_OPCODES = 4096");
  emitEnum(OS, "q7_format_id", "Q7_FORMAT_", M.Formats, "Q7_FORMAT_COUNT, Q7_MAX_FORMATS = 24");
  emitEnum(OS, "q7_slot_id", "Q7_SLOT_", M.Slots, "Q7_SLOT_COUNT, Q7_MAX_SLOT_IDS = 64");
  emitEnum(OS, "q7_file_id", "Q7_", M.Files, "Q7_FILE_COUNT, Q7_MAX_FILES = 40");
  emitEnum(OS, "q7_state_id", "Q7_STATE_", M.States, "Q7_STATE_COUNT");
  emitEnum(OS, "q7_evidence", "Q7_EVIDENCE_", Records.getAllDerivedDefinitions("Evidence"),
           "Q7_EVIDENCE_COUNT");
  emitEnum(OS, "q7_addressing", "Q7_MODE_", Records.getAllDerivedDefinitions("Addressing"),
           "Q7_MODE_COUNT");
  emitEnum(OS, "q7_origin", "Q7_ORIGIN_", Records.getAllDerivedDefinitions("Origin"),
           "Q7_ORIGIN_COUNT");
}

/// The first stage that is stated.
int64_t selectStage(std::initializer_list<int64_t> Stages) {
  return *find_if(Stages, [](int64_t Stage) { return Stage >= 0; });
}

std::string describeImmediate(const Record *Kind) {
  std::string Text =
      formatv(".file = Q7_IMMEDIATE, .range = {{.min = {}, .max = {}, .step = {}, .bias = {}, "
              ".is_negated = {}, .origin = Q7_ORIGIN_{}",
              Kind->getValueAsInt("Min"), Kind->getValueAsInt("Max"), Kind->getValueAsInt("Step"),
              Kind->getValueAsInt("Bias"), Kind->getValueAsBit("Negated"),
              Kind->getValueAsDef("RelativeTo")->getName());
  std::vector<int64_t> Choices = Kind->getValueAsListOfInts("Choices");
  if (!Choices.empty())
    Text += formatv(", .choice_count = {}, .choices = (const int32_t[]){{{}}", Choices.size(),
                    make_range(Choices.begin(), Choices.end()));
  return Text + "}";
}

std::string describeRegister(const Record *Instruction, const Record *Operand, const Record *Kind) {
  constexpr int64_t VectorUseStage = 10;
  StringRef File = Kind->getValueAsDef("File")->getName();
  bool IsScalar = File == "FILE_AR" || File == "FILE_BR";
  int64_t Use =
      selectStage({Operand->getValueAsInt("UseStage"),
                   Operand->getValueAsBit("IsWritten") ? Kind->getValueAsInt("UpdateStage") : -1,
                   Kind->getValueAsInt("UseStage"),
                   IsScalar ? Instruction->getValueAsInt("ScalarUseStage") : VectorUseStage});
  int64_t Def = selectStage({Operand->getValueAsInt("DefStage"), Kind->getValueAsInt("DefStage"),
                             Instruction->getValueAsInt("DefStage")});
  const Record *Type = Kind->getValueAsDef("Type");
  int64_t Lanes = Type->getValueAsBit("isVector") ? Type->getValueAsInt("nElem") : 0;
  return formatv(".file = Q7_{}, .use_stage = {}, .def_stage = {}, .lanes = {}, .lane_bits = {}, "
                 ".is_float = {}, .is_pointer = {}",
                 File, Use, Def, Lanes, Type->getValueAsInt("Size") / std::max<int64_t>(Lanes, 1),
                 Type->getValueAsBit("isFP"), Kind->getValueAsBit("IsPointer"));
}

std::string describeOperands(const Record *Instruction) {
  RecordList Operands = Instruction->getValueAsListOfDefs("Operands");
  int NextDef = 0;
  int NextUse = count_if(Operands, [](const Record *R) { return R->getValueAsBit("IsWritten"); });
  std::string Text;
  for (const Record *Operand : Operands) {
    const Record *Kind = Operand->getValueAsDef("OperandKind");
    bool IsRead = Operand->getValueAsBit("IsRead"), IsWritten = Operand->getValueAsBit("IsWritten");
    Text += formatv("  {{.name = \"{}\", .is_read = {}, .is_written = {}, .def_index = {}, "
                    ".use_index = {}, .field_bits = {}, {}},\n",
                    Operand->getValueAsString("Name"), IsRead, IsWritten,
                    IsWritten ? NextDef++ : -1, IsRead ? NextUse++ : -1, getFieldBits(Kind),
                    Kind->isSubClassOf("Immediate") ? describeImmediate(Kind)
                                                    : describeRegister(Instruction, Operand, Kind));
  }
  return Text;
}

std::string describeStateSet(const Record *Instruction, StringRef Field) {
  std::string Text = "0";
  for (const Record *State : Instruction->getValueAsListOfDefs(Field))
    Text += formatv(" | 1 << Q7_STATE_{}", State->getName());
  return Text;
}

void emitInstruction(const Machine &M, const Record *R, unsigned OperandList, raw_ostream &OS) {
  OS << formatv("  {{.mnemonic = \"{}\", .name = \"{}\", .operands = operands_{}, "
                ".operand_count = {}, .slots = {:x}, .guessed_slots = {:x}, "
                ".evidence = Q7_EVIDENCE_{}, .def_stage = {}, .reads = {}, .writes = {}, "
                ".mode = Q7_MODE_{}, .access_bytes = {}, .memory_units = {}",
                R->getValueAsString("Mnemonic"), R->getName(), OperandList,
                R->getValueAsListInit("Operands")->size(), M.getAllowedSlots(R),
                M.getSlotSet(R->getValueAsDef("Slots")->getValueAsListOfDefs("Guessed")),
                R->getValueAsDef("Basis")->getName(), R->getValueAsInt("DefStage"),
                describeStateSet(R, "Reads"), describeStateSet(R, "Writes"),
                R->getValueAsDef("Mode")->getName(), R->getValueAsInt("AccessBytes"),
                R->getValueAsInt("MemoryUnits"));
  for (StringRef Flag : {"IsAligning", "mayLoad", "mayStore", "hasSideEffects", "isBranch",
                         "isCall", "isReturn", "isBarrier"})
    if (R->getValueAsBit(Flag))
      OS << ", ." << convertToSnakeFromCamelCase(Flag) << " = true";
  for (StringRef Form : {"WideForm", "NarrowForm", "EarlyForm", "InverseForm", "IndexForm",
                         "PostOffsetForm", "PostIndexForm"}) {
    StringRef Name = R->getValueAsString(Form);
    if (!Name.empty() && !R->getRecords().getDef(Name))
      PrintFatalError(R, Form + " names no record: " + Name);
    OS << ", ." << convertToSnakeFromCamelCase(Form) << " = "
       << (Name.empty() ? "Q7_NO_OPCODE" : "Q7_OP_") << Name;
  }
  OS << "},\n";
}

void emitInstructions(const Machine &M, raw_ostream &OS) {
  StringMap<unsigned> OperandLists;
  std::string Rows;
  raw_string_ostream RowStream(Rows);
  for (const Record *R : M.Instructions) {
    auto [List, IsNew] = OperandLists.try_emplace(describeOperands(R), OperandLists.size());
    if (IsNew)
      OS << formatv("static const q7_operand operands_{}[] = {{\n{}};\n", List->second,
                    List->first());
    emitInstruction(M, R, List->second, RowStream);
  }
  OS << "static const q7_instruction default_instructions[] = {\n" << Rows << "};\n";

  RecordList Sorted = M.Instructions;
  sort(Sorted, [](const Record *A, const Record *B) {
    return A->getValueAsString("Mnemonic") < B->getValueAsString("Mnemonic");
  });
  OS << "static const uint16_t default_opcodes_by_mnemonic[] = {\n";
  for (const Record *R : Sorted)
    OS << "  Q7_OP_" << R->getName() << ",\n";
  OS << "};\n";
}

void emitTables(const RecordKeeper &Records, raw_ostream &OS) {
  Machine M(Records);
  OS << "static const q7_file default_files[] = {\n";
  for (const Record *File : M.Files)
    OS << formatv("  {{\"{}\", \"{}\", {}, {}},\n", File->getName().split('_').second.lower(),
                  File->getValueAsString("Prefix"), File->getValueAsInt("Count"),
                  File->getValueAsInt("Bits"));
  OS << "};\nconst q7_state q7_states[] = {\n";
  for (const Record *State : M.States)
    OS << formatv("  {{\"{}\", {}},\n", State->getName(), State->getValueAsInt("UseStage"));
  OS << "};\nstatic const q7_format default_formats[] = {\n";
  for (const Record *Format : M.Formats) {
    auto IsMember = [&](const Record *Slot) { return Slot->getValueAsDef("Parent") == Format; };
    OS << formatv("  {{\"{}\", {}, Q7_SLOT_{}, {}, 0},\n", Format->getName(),
                  Format->getValueAsInt("Bytes"), (*find_if(M.Slots, IsMember))->getName(),
                  count_if(M.Slots, IsMember));
  }
  OS << "};\nstatic const q7_slot default_slots[] = {\n";
  for (const Record *Slot : M.Slots)
    OS << formatv("  {{\"{}\", Q7_FORMAT_{}, {}},\n", Slot->getValueAsString("Unit"),
                  Slot->getValueAsDef("Parent")->getName(), Slot->getValueAsInt("Position"));
  OS << "};\n";
  emitInstructions(M, OS);
}

TableGen::Emitter::Opt Enums("gen-enums", emitEnums, "The enums of lib/isa/isa.h");
TableGen::Emitter::Opt Tables("gen-tables", emitTables, "The tables of lib/isa/isa.c");

} // namespace
