// AddressSanitizer skips a global that is aligned to more than its smallest redzone. So such a
// global has the redzone's alignment while that pass runs. The pass appends the redzone, and its
// replacement of the global keeps the name.

#include "clang-builtins/driver/Redzones.h"
#include "llvm/IR/Module.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Transforms/Instrumentation/AddressSanitizer.h"

using namespace llvm;

static Module *getModuleIfSanitizing(StringRef Pass, const Any &Unit) {
  return Pass == AddressSanitizerPass::name() ? const_cast<Module *>(any_cast<const Module *>(Unit))
                                              : nullptr;
}

void q7::enableAlignedRedzones(PassBuilder &Builder) {
  auto Alignments = std::make_shared<StringMap<Align>>();
  PassInstrumentationCallbacks &Callbacks = *Builder.getPassInstrumentationCallbacks();
  Callbacks.registerBeforeNonSkippedPassCallback([=](StringRef Pass, const Any &Unit) {
    const Align RedzoneAlignment(32);
    if (Module *M = getModuleIfSanitizing(Pass, Unit))
      for (GlobalVariable &Global : M->globals())
        if (Global.hasName() && Global.getAlign().valueOrOne() > RedzoneAlignment) {
          (*Alignments)[Global.getName()] = Global.getAlign().valueOrOne();
          Global.setAlignment(RedzoneAlignment);
        }
  });
  Callbacks.registerAfterPassCallback(
      [=](StringRef Pass, const Any &Unit, const PreservedAnalyses &) {
        if (Module *M = getModuleIfSanitizing(Pass, Unit))
          for (const auto &[Name, Alignment] : *Alignments)
            M->getNamedGlobal(Name)->setAlignment(Alignment);
      });
}
