// Writes the tables that lib/isa/intrinsics.h declares.

#include "TableGen/generator/Machine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace q7;

namespace {

struct Parameter {
  StringRef Type;
  int Operand = -1;
  bool IsRead = true, IsWritten = false;
};

class IntrinsicTable {
public:
  explicit IntrinsicTable(const RecordKeeper &Records)
      : Types(Records.getAllDerivedDefinitions("CType")) {}

  void addIntrinsic(const Record *Instruction, const Record *CIntrinsic,
                    const Record *Alias = nullptr) {
    SmallVector<Parameter> Parameters = getParameters(Instruction, CIntrinsic);
    Parameter Result{"void"};
    auto IsWritten = [](const Parameter &Each) { return Each.IsWritten; };
    if (auto *Written = find_if(Parameters, IsWritten);
        count_if(Parameters, IsWritten) == 1 && !Written->IsRead) {
      Result = *Written;
      Parameters.erase(Written);
    }
    if (Alias && Alias->getValueAsBit("SwapsSources"))
      std::swap(Parameters[0], Parameters[1]);
    if (Alias && Alias->getValueAsBit("TakesHint"))
      Parameters.push_back({"int"});
    addIntrinsic(CIntrinsic->getValueAsString("Name"), "Q7_OP_" + Instruction->getName(), Result,
                 Parameters);
  }

  void addIntrinsic(StringRef Name, const Twine &Opcode, Parameter Result,
                    ArrayRef<Parameter> Parameters) {
    std::string List =
        join(map_range(Parameters, [&](auto &Each) { return describeParameter(Each); }), ", ");
    auto Shared = ParameterLists.try_emplace(List, ParameterLists.size()).first;
    std::string Row = formatv("{{\"{}\", {}, {}, {}, parameters_{}}", Name, Opcode,
                              describeParameter(Result), Parameters.size(), Shared->second);
    if (!Rows.try_emplace(Name, Row).second)
      PrintFatalError("two intrinsics are called " + Name);
  }

  void emitTables(raw_ostream &OS) const {
    OS << "const q7_c_type q7_c_types[] = {\n";
    for (const Record *Type : Types)
      OS << formatv("  {{\"{}\", \"{}\", Q7_{}, {}, {}, {}, {}, {}},\n",
                    Type->getValueAsString("Name"), Type->getValueAsString("Shape"),
                    Type->getValueAsDef("Kind")->getName(), Type->getValueAsInt("Lanes"),
                    Type->getValueAsInt("Bits"), Type->getValueAsInt("ValueBits"),
                    Type->getValueAsBit("IsSigned"), Type->getValueAsBit("IsFloat"));
    OS << "};\nconst size_t q7_c_type_count = " << Types.size() << ";\n";
    for (const auto &[List, Number] : ParameterLists)
      OS << formatv("static const q7_parameter parameters_{}[] = {{{}};\n", Number, List);
    OS << "const q7_intrinsic q7_intrinsics[] = {\n";
    for (const auto &[Name, Row] : Rows)
      OS << "  " << Row << ",\n";
    OS << "};\nconst size_t q7_intrinsic_count = " << Rows.size() << ";\n";
  }

private:
  static SmallVector<Parameter> getParameters(const Record *Instruction, const Record *CIntrinsic) {
    RecordList Replacements = CIntrinsic->getValueAsListOfDefs("Kinds");
    SmallVector<Parameter> Parameters;
    for (const Record *Operand : Instruction->getValueAsListOfDefs("Operands")) {
      const Record *Kind = Operand->getValueAsDef("OperandKind");
      auto Replacement = find_if(Replacements, [&](const Record *Other) {
        return Kind->isSubClassOf("RegisterKind") &&
               Other->getValueAsDef("File") == Kind->getValueAsDef("File");
      });
      if (Replacement != Replacements.end()) {
        Kind = *Replacement;
        Replacements.erase(Replacement);
      }
      Parameters.push_back({Kind->getValueAsString("CType"), int(Parameters.size()),
                            Operand->getValueAsBit("IsRead"), Operand->getValueAsBit("IsWritten")});
    }
    return Parameters;
  }

  std::string describeParameter(const Parameter &Described) const {
    const auto *Type = find_if(Types, [&](const Record *Each) {
      return Each->getValueAsString("Name") == Described.Type;
    });
    if (Type == Types.end())
      PrintFatalError("no CType is called " + Described.Type);
    return formatv("{{{}, {}, {}, {}}", Type - Types.begin(), Described.Operand, Described.IsRead,
                   Described.IsWritten);
  }

  ArrayRef<const Record *> Types;
  std::map<std::string, unsigned> ParameterLists;
  std::map<StringRef, std::string> Rows;
};

void emitIntrinsics(const RecordKeeper &Records, raw_ostream &OS) {
  IntrinsicTable Table(Records);
  OS << "const q7_operation_info q7_operation_infos[Q7_OPCODE_COUNT] = {\n";
  for (const Record *Instruction : Records.getAllDerivedDefinitions("VectorInstruction")) {
    for (const Record *CIntrinsic : Instruction->getValueAsListOfDefs("CIntrinsics"))
      Table.addIntrinsic(Instruction, CIntrinsic);
    OS << formatv(
        "  [Q7_OP_{}] = {{\"{}\", {}, {}},\n", Instruction->getName(),
        Instruction->getValueAsBit("isMoveReg") ? "copy"
                                                : Instruction->getValueAsString("EquivalentIR"),
        Instruction->getValueAsBit("IsPredicated"), Instruction->getValueAsBit("UsesFloatState"));
  }
  OS << "};\n";
  for (const Record *Alias : Records.getAllDerivedDefinitions("Alias"))
    Table.addIntrinsic(Alias->getValueAsDef("Instruction"), Alias->getValueAsDef("Declaration"),
                       Alias);
  for (const Record *Marker : Records.getAllDerivedDefinitions("Marker"))
    Table.addIntrinsic(Marker->getValueAsString("Name"), "Q7_NO_OPCODE", {"void"},
                       SmallVector<Parameter>(Marker->getValueAsInt("Arguments"), {"int"}));
  Table.emitTables(OS);
}

TableGen::Emitter::Opt Intrinsics("gen-intrinsics", emitIntrinsics,
                                  "The tables of lib/isa/intrinsics.c");

} // namespace
