// Gives the input to the assembler as source text.

#include "llvm-target/Q7.h"
#include "llvm-target/tools/Assemble.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

/// Directives that read other files, or whose work rightly grows with a number in the source.
static constexpr StringLiteral Avoided[] = {".inc", ".rep", ".fill", ".space",   ".skip",  ".zero",
                                            ".org", ".ds",  ".dcb",  ".p2align", ".balign"};

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Bytes, size_t Size) {
  initializeQ7MC();
  std::string Text(reinterpret_cast<const char *>(Bytes), Size), Lower = StringRef(Text).lower();
  if (any_of(Avoided, [&](StringRef Name) { return StringRef(Lower).contains(Name); }))
    return -1;
  q7::AssemblerOptions Options;
  Options.Features = Size % 8 == 1 ? "+vendor-encodings" : Size % 8 == 2 ? "+no-flix" : "";
  Options.EmitsLineTable = Size % 8 == 3;
  SmallVector<char, 0> Object;
  q7::assembleSource(MemoryBufferRef(Text, "input.s"), Options, Object);
  return 0;
}
