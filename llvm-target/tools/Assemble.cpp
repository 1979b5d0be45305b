// Validates assembly source and runs LLVM's MC layer on it.

#include "llvm-target/tools/Assemble.h"
#include "llvm-target/Q7.h"
#include "llvm/MC/MCAsmBackend.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCCodeEmitter.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCObjectFileInfo.h"
#include "llvm/MC/MCObjectWriter.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace llvm;

namespace {

/// LLVM parses and evaluates expressions by recursion, so their size needs a limit.
constexpr unsigned MaxOperators = 2000;

const char *findOverlongExpression(StringRef Text) {
  unsigned Operators = 0;
  bool IsQuoted = false;
  for (const char &C : Text)
    switch (C) {
    case '\n':
      IsQuoted = false;
      Operators = 0;
      break;
    case '"':
      IsQuoted ^= &C == Text.begin() || (&C)[-1] != '\\';
      break;
    case ',':
    case ';':
      Operators = 0;
      break;
    default:
      if (C < '0' || C > 'z' || C == '<' || C == '>' || C == '=' || C == '[' || C == '^')
        if (!IsQuoted && C != ' ' && ++Operators > MaxOperators)
          return &C;
    }
  return nullptr;
}

bool isAssemblyText(MemoryBufferRef Source, StringRef Text) {
  auto ReportError = [&](const char *Position, const Twine &Message) {
    errs() << Source.getBufferIdentifier() << ':'
           << 1 + Text.take_front(Position - Text.begin()).count('\n') << ": error: " << Message
           << '\n';
    return false;
  };
  if (hasUTF16ByteOrderMark({Text.data(), Text.size()}))
    return ReportError(Text.begin(), "the file is UTF-16; save it as UTF-8");
  if (size_t Zero = Text.find('\0'); Zero != StringRef::npos)
    return ReportError(Text.begin() + Zero,
                       "the file holds a NUL byte, so it is not assembly source");
  if (const char *Position = findOverlongExpression(Text))
    return ReportError(Position,
                       "an expression has more than " + Twine(MaxOperators) + " operators");
  return true;
}

} // namespace

bool q7::assembleSource(MemoryBufferRef Source, const AssemblerOptions &Options,
                        SmallVectorImpl<char> &Object) {
  StringRef Text = Source.getBuffer();
  Text.consume_front("\xef\xbb\xbf");
  if (!isAssemblyText(Source, Text))
    return false;
  SourceMgr Sources;
  Sources.AddNewSourceBuffer(MemoryBuffer::getMemBuffer(Text, Source.getBufferIdentifier()), {});
  Sources.setIncludeDirs(Options.IncludeDirectories);
  Sources.setVirtualFileSystem(vfs::getRealFileSystem());

  const Target &Q7 = getTheQ7Target();
  Triple TT("xtensa");
  MCTargetOptions MCOptions;
  MCOptions.MCFatalWarnings = Options.FailsOnWarning;
  MCOptions.MCNoWarn = Options.SuppressesWarnings;
  std::unique_ptr<MCRegisterInfo> Registers(Q7.createMCRegInfo(TT));
  std::unique_ptr<MCAsmInfo> Syntax(Q7.createMCAsmInfo(*Registers, TT, MCOptions));
  std::unique_ptr<MCSubtargetInfo> STI(Q7.createMCSubtargetInfo(TT, "", Options.Features));
  std::unique_ptr<MCInstrInfo> Instructions(Q7.createMCInstrInfo());
  MCContext Context(TT, Syntax.get(), Registers.get(), STI.get(), &Sources, &MCOptions);
  std::unique_ptr<MCObjectFileInfo> Sections(Q7.createMCObjectFileInfo(Context, false));
  Context.setObjectFileInfo(Sections.get());

  SmallString<128> Directory;
  if (!sys::fs::current_path(Directory))
    Context.setCompilationDir(Directory);
  Context.setGenDwarfForAssembly(Options.EmitsLineTable);
  if (Options.EmitsLineTable)
    Context.setGenDwarfRootFile(Source.getBufferIdentifier(), Text);

  raw_svector_ostream OS(Object);
  std::unique_ptr<MCAsmBackend> Backend(Q7.createMCAsmBackend(*STI, *Registers, MCOptions));
  std::unique_ptr<MCObjectWriter> Writer = Backend->createObjectWriter(OS);
  std::unique_ptr<MCStreamer> Streamer(Q7.createMCObjectStreamer(
      TT, Context, std::move(Backend), std::move(Writer),
      std::unique_ptr<MCCodeEmitter>(Q7.createMCCodeEmitter(*Instructions, Context)), *STI));
  std::unique_ptr<MCAsmParser> Parser(createMCAsmParser(Sources, Context, *Streamer, *Syntax));
  Context.setDiagnosticHandler(
      [](const SMDiagnostic &Diagnostic, auto &&...) { Diagnostic.print(nullptr, errs()); });
  std::unique_ptr<MCTargetAsmParser> TargetParser(
      Q7.createMCAsmParser(*STI, *Parser, *Instructions, MCOptions));
  Parser->setTargetParser(*TargetParser);
  for (const auto &[Name, Value] : Options.Symbols)
    Context.setSymbolValue(*Streamer, Name, Value);
  return !Parser->Run(false) && !Context.hadError();
}
