// The Q7's clang::TargetInfo: types, macros and inline assembly constraints.

#include "clang/Basic/TargetInfo.h"
#include "clang-builtins/Wrap.h"
#include "clang-builtins/driver/Abi.h"
#include "lib/isa/constants.h"
#include "lib/isa/isa.h"
#include "clang/Basic/Builtins.h"
#include "clang/Basic/MacroBuilder.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;

namespace {

class Q7TargetInfo final : public TargetInfo {
public:
  /// Starts from clang's own Xtensa target, which holds the options that only clang can set.
  explicit Q7TargetInfo(const TargetInfo &Upstream) : TargetInfo(Upstream) {
    resetDataLayout("e-m:e-p:32:32-i8:8:32-i16:16:32-i64:64-v1024:512-v2048:512-n32-S128");
    HasStrictFP = HasFloat16 = HasFastHalfType = HalfArgsAndReturns = true;
    NoAsmVariants = true; // braces enclose a bundle
    HasMustTail = false;  // a windowed call cannot reuse its caller's frame
    MaxVectorAlign = 8 * Q7_VECTOR_BYTES;
    SuitableAlign = NewAlign = DefaultAlignForAttributeAligned = 128;
    MaxAtomicInlineWidth = 32;
    MaxAtomicPromoteWidth = 64;
  }

  void getTargetDefines(const LangOptions &Options, MacroBuilder &Builder) const override {
    for (const char *Name :
         {"__xtensa__", "__XTENSA__", "__XTENSA_EL__", "__XTENSA_WINDOWED_ABI__", "__Q7__"})
      Builder.defineMacro(Name);
    Builder.defineMacro("__XCC__", "14000");
    Builder.defineMacro("__STDC_NO_THREADS__");
    for (const char *Bytes : {"1", "2", "4"})
      Builder.defineMacro(Twine("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_") + Bytes);
    if (!Options.AsmPreprocessor)
      Builder.append(q7::NextVariadicSource);
  }

  SmallVector<Builtin::InfosShard> getTargetBuiltins() const override { return {}; }
  BuiltinVaListKind getBuiltinVaListKind() const override { return XtensaABIBuiltinVaList; }
  bool hasSjLjLowering() const override { return true; }
  bool hasBitIntType() const override { return true; }
  bool useFP16ConversionIntrinsics() const override { return false; }
  bool isCLZForZeroUndef() const override { return false; }

  std::string_view getClobbers() const override { return ""; }

  ArrayRef<const char *> getGCCRegNames() const override {
    static llvm::BumpPtrAllocator Text;
    static const std::vector<const char *> Names = [] {
      std::vector<const char *> Result;
      for (const q7_file &File : ArrayRef(q7_files, Q7_FILE_COUNT))
        for (unsigned Number = 0; Number < File.count; ++Number)
          Result.push_back(llvm::StringSaver(Text).save(File.prefix + Twine(Number)).data());
      Result.insert(Result.end(), {"sar", "lbeg", "lend", "lcount"});
      return Result;
    }();
    return Names;
  }

  ArrayRef<GCCRegAlias> getGCCRegAliases() const override {
    static const GCCRegAlias Aliases[] = {{{"sp"}, "a1"}};
    return Aliases;
  }

  /// In the order of the register files: AR, BR, vec, vbool, valign, wvec, pr, gvr.
  bool validateAsmConstraint(const char *&Name, ConstraintInfo &Info) const override {
    if (!StringRef("abvyuwqk").contains(*Name))
      return false;
    Info.setAllowsRegister();
    return true;
  }
};

} // namespace

WRAP("_ZN5clang10TargetInfo16CreateTargetInfoERNS_17DiagnosticsEngineERNS_13TargetOptionsE",
     TargetInfo *, createTarget, DiagnosticsEngine &Diags, TargetOptions &Options) {
  TargetInfo *Upstream = createTargetOriginal(Diags, Options);
  if (!Upstream || Upstream->getTriple().getArch() != llvm::Triple::xtensa)
    return Upstream;
  return new Q7TargetInfo(*IntrusiveRefCntPtr<TargetInfo>(Upstream));
}
