// Writes the functions that lib/semantics/semantics.h describes: each record's Semantics, between
// code that reads its sources into typed variables and code that writes its results.

#include "TableGen/generator/Machine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"

using namespace llvm;
using namespace q7;

namespace {

/// The C type of an operand's variable and, for an accumulator, the lanes that it is read with.
struct Variable {
  std::string Type;
  std::string Width = {};
};

std::string getVectorTypeName(const Record *Kind) {
  const Record *Type = Kind->getValueAsDef("Type");
  int64_t Bits = Type->getValueAsInt("Size");
  if (Type->getValueAsBit("isVector"))
    Bits /= Type->getValueAsInt("nElem");
  bool IsUnsigned = Type->getValueAsBit("isFP") || Kind->getValueAsBit("IsUnsigned");
  return formatv("{}{}x{}", IsUnsigned ? 'u' : 's', Bits, 512 / Bits);
}

Variable getOperandVariable(const Record *Instruction, const Record *Kind) {
  if (Kind->isSubClassOf("Immediate"))
    return {"int32_t"};
  StringRef File = Kind->getValueAsDef("File")->getName();
  if (File == "FILE_AR")
    return {Kind->getValueAsBit("IsPointer") ? "q7_address" : "int32_t"};
  if (File == "FILE_VBOOL" || File == "FILE_PR")
    return {"uint64_t"};
  if (File == "FILE_VEC")
    return {getVectorTypeName(Kind)};
  if (File != "FILE_WVEC")
    return {"u8x64"};
  if (Instruction->getValueAsBit("isMoveReg"))
    return {"q7_accumulator"};
  StringRef Bits = Kind->getName().take_back(2);
  return {Bits == "24" ? "u32x64" : Bits == "48" ? "u64x32" : "u64x16", "Q7_LANES_" + Bits.str()};
}

/// Attributes the next line to the definition of \p R, so that a compile error in its semantics
/// points at the .td file.
std::string getLineDirective(const Record *R) {
  SMLoc Location = R->getLoc().front();
  StringRef Path =
      SrcMgr.getMemoryBuffer(SrcMgr.FindBufferContainingLoc(Location))->getBufferIdentifier();
  std::string Directive = formatv("#line {} \"", SrcMgr.FindLineNumber(Location));
  raw_string_ostream(Directive).write_escaped(Path) << "\"\n";
  return Directive;
}

void emitOperation(const Record *R, raw_ostream &OS) {
  std::string Reads, Writes;
  for (auto [Index, Operand] : enumerate(R->getValueAsListOfDefs("Operands"))) {
    auto [Type, Width] = getOperandVariable(R, Operand->getValueAsDef("OperandKind"));
    StringRef Name = Operand->getValueAsString("Name");
    std::string Source = formatv("operands[{}]", Index), Target = Source;
    if (!Width.empty()) {
      Source = formatv("read_accumulator_lanes(unit, {}, {})", Source, Width);
      Target = formatv("prepare_accumulator_write({}, {})", Target, Width);
    }
    Reads += Operand->getValueAsBit("IsRead")
                 ? formatv("  {0} {1} = *(const {0} *){2};\n", Type, Name, Source).str()
                 : formatv("  {} {} = {{0};\n", Type, Name).str();
    if (Operand->getValueAsBit("IsWritten"))
      Writes += formatv("  *({} *){} = {};\n", Type, Target, Name);
  }
  OS << "static inline __attribute__((always_inline)) void q7_run_" << R->getName()
     << "(q7_context *unit, void *const operands[]) {\n  (void)unit, (void)operands;\n"
     << Reads << getLineDirective(R) << "  " << R->getValueAsString("Semantics") << "\n"
     << Writes << "}\n\n";
}

void emitSemantics(const RecordKeeper &Records, raw_ostream &OS) {
  std::string List;
  for (const Record *R : Machine(Records).Instructions)
    if (R->isSubClassOf("VectorInstruction") && !R->getValueAsString("Semantics").empty()) {
      emitOperation(R, OS);
      List += formatv(" \\\n  X({})", R->getName());
    }
  OS << "#define Q7_LANE_OPERATIONS(X)" << List << "\n";
}

TableGen::Emitter::Opt Lanes("gen-lanes", emitSemantics,
                             "The per-opcode functions of lib/semantics");

} // namespace
