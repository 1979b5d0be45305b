// Writes what only people need of the records, for the inspector and the instruction reference.

#include "TableGen/generator/Machine.h"
#include "llvm/Support/Path.h"
#include "llvm/TableGen/Error.h"
#include "llvm/TableGen/TableGenBackend.h"

#include <set>

using namespace llvm;

namespace {

/// A family is a file of records, and the comment at its top says what they share.
void emitFamily(const MemoryBuffer &File, raw_ostream &OS) {
  StringRef Path = File.getBufferIdentifier(), Rest = File.getBuffer();
  OS << "  {\"" << sys::path::filename(sys::path::parent_path(Path)).lower() << "-"
     << convertToSnakeFromCamelCase(sys::path::stem(Path)) << "\", \"";
  for (ListSeparator Space(" "); Rest.consume_front("// "); Rest = Rest.split('\n').second)
    (OS << Space).write_escaped(Rest.split('\n').first);
  OS << "\"},\n";
}

void emitNotes(const RecordKeeper &Records, raw_ostream &OS) {
  q7::Machine M(Records);
  auto GetSourceFile = [](const Record *R) {
    return SrcMgr.FindBufferContainingLoc(R->getLoc().back());
  };
  std::set<unsigned> Files;
  for (const Record *R : M.Instructions)
    Files.insert(GetSourceFile(R));
  OS << "static const family families[] = {\n";
  for (unsigned File : Files)
    emitFamily(*SrcMgr.getMemoryBuffer(File), OS);
  OS << "};\nstatic const note notes[] = {\n";
  for (const Record *R : M.Instructions) {
    OS << "  {" << std::distance(Files.begin(), Files.find(GetSourceFile(R))) << ", \"";
    OS.write_escaped(R->getValueAsString("Summary")) << "\"},\n";
  }
  OS << "};\n";
}

TableGen::Emitter::Opt Notes("gen-notes", emitNotes, "The notes of runtime-sim/inspector/");

} // namespace
