// Corrects and verifies the IR that clang's code generator emits.

#include "clang-builtins/Wrap.h"
#include "clang-builtins/driver/Driver.h"
#include "clang-builtins/driver/LinkTimeOptimization.h"
#include "clang-builtins/driver/Redzones.h"
#include "llvm-target/Transforms/Canonicalize/RestrictScopes.h"
#include "llvm-target/Transforms/ExactLoads.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/BackendUtil.h"
#include "clang/Frontend/CompilerInstance.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using namespace clang;

// A mask is an integer in memory. For an lvalue that is one lane of a mask, clang 22 extracts from
// that integer, and inserts a value as wide as that integer. Neither is valid IR, and the type of
// the former is garbage, so the operands are corrected as the instructions are constructed. In both
// cases, Vector is the instruction that clang emitted last.

static llvm::Value *insertCastAfter(llvm::Value *Predecessor, llvm::Value *Operand,
                                    llvm::Type *Type) {
  auto *Last = cast<llvm::Instruction>(Predecessor);
  llvm::IRBuilder<> Builder(Last->getParent(), std::next(Last->getIterator()));
  Builder.SetCurrentDebugLocation(Last->getDebugLoc());
  return Type->isVectorTy() ? Builder.CreateBitCast(Operand, Type)
                            : Builder.CreateTrunc(Operand, Type);
}

WRAP("_ZN4llvm18ExtractElementInstC1EPNS_5ValueES2_RKNS_5TwineENS_14InsertPositionE", void,
     constructExtract, llvm::ExtractElementInst *Extract, llvm::Value *Vector, llvm::Value *Index,
     const llvm::Twine &Name, llvm::InsertPosition Position) {
  if (auto *Bits = dyn_cast<llvm::IntegerType>(Vector->getType()))
    Vector = insertCastAfter(
        Vector, Vector,
        llvm::FixedVectorType::get(llvm::Type::getInt1Ty(Bits->getContext()), Bits->getBitWidth()));
  constructExtractOriginal(Extract, Vector, Index, Name, Position);
}

WRAP("_ZN4llvm17InsertElementInstC1EPNS_5ValueES2_S2_RKNS_5TwineENS_14InsertPositionE", void,
     constructInsert, llvm::InsertElementInst *Insert, llvm::Value *Vector, llvm::Value *Lane,
     llvm::Value *Index, const llvm::Twine &Name, llvm::InsertPosition Position) {
  llvm::Type *LaneType = Vector->getType()->getScalarType();
  if (LaneType->isIntegerTy(1) && Lane->getType() != LaneType)
    Lane = insertCastAfter(Vector, Lane, LaneType);
  constructInsertOriginal(Insert, Vector, Lane, Index, Name, Position);
}

// For an atomic or nontemporal store, clang converts a mask to its integer twice, and would hang.
WRAP("_ZN5clang7CodeGen15CodeGenFunction21emitBoolVecConversionEPN4llvm5ValueEjRKNS2_5TwineE",
     llvm::Value *, padMask, void *Function, llvm::Value *Mask, unsigned LaneCount,
     const llvm::Twine &Name) {
  return Mask->getType()->isIntegerTy() ? Mask : padMaskOriginal(Function, Mask, LaneCount, Name);
}

static bool disablesVectorization(const Attr *Attribute, const ASTContext &Context) {
  const auto *Hint = dyn_cast<LoopHintAttr>(Attribute);
  if (!Hint)
    return false;
  if (Hint->getOption() == LoopHintAttr::VectorizeWidth)
    return Hint->getValue() && Hint->getValue()->EvaluateKnownConstInt(Context) == 1;
  return Hint->getOption() == LoopHintAttr::Vectorize && Hint->getState() == LoopHintAttr::Disable;
}

// Clang's own loop metadata omits vectorize(disable) next to unroll(full), so the loop is marked.
WRAP("_ZN5clang7CodeGen13LoopInfoStack4pushEPN4llvm10BasicBlockERNS_10ASTContextERKNS_"
     "14CodeGenOptionsENS2_8ArrayRefIPKNS_4AttrEEERKNS2_8DebugLocESH_b",
     void, pushLoop, void *Stack, llvm::BasicBlock *Header, ASTContext &Context,
     const CodeGenOptions &Options, ArrayRef<const Attr *> Attributes, const llvm::DebugLoc &Start,
     const llvm::DebugLoc &End, bool MustProgress) {
  if (Context.getTargetInfo().getTriple().getArch() == llvm::Triple::xtensa &&
      any_of(Attributes, [&](const Attr *Each) { return disablesVectorization(Each, Context); }))
    llvm::Q7::markScalarLoop(*Header);
  pushLoopOriginal(Stack, Header, Context, Options, Attributes, Start, End, MustProgress);
}

// Clang emits nothing for restrict on a local variable. An annotation makes it pass the variable's
// alloca to EmitVarAnnotations, which marks the alloca instead.
static constexpr llvm::StringLiteral RestrictAnnotation = "q7.restrict";

WRAP("_ZN5clang7CodeGen15CodeGenFunction8EmitDeclERKNS_4DeclEb", void, emitDeclaration,
     void *Function, Decl &Declaration, bool EvaluatesCondition) {
  ASTContext &Context = Declaration.getASTContext();
  auto *Variable = dyn_cast<VarDecl>(&Declaration);
  if (Context.getTargetInfo().getTriple().getArch() == llvm::Triple::xtensa && Variable &&
      Variable->hasLocalStorage() && Variable->getType()->isPointerType() &&
      Variable->getType().isRestrictQualified() && !Variable->hasAttr<AnnotateAttr>())
    Variable->addAttr(AnnotateAttr::CreateImplicit(Context, RestrictAnnotation, nullptr, 0));
  emitDeclarationOriginal(Function, Declaration, EvaluatesCondition);
}

WRAP("_ZN5clang7CodeGen15CodeGenFunction18EmitVarAnnotationsEPKNS_7VarDeclEPN4llvm5ValueE", void,
     emitAnnotations, void *Function, const VarDecl *Variable, llvm::Value *Address) {
  const auto *Annotation = Variable->getAttr<AnnotateAttr>();
  if (!Annotation->isImplicit() || Annotation->getAnnotation() != RestrictAnnotation)
    emitAnnotationsOriginal(Function, Variable, Address);
  else if (auto *Alloca = dyn_cast<llvm::AllocaInst>(Address))
    llvm::Q7::markRestrictVariable(*Alloca);
}

/// Implements -OPT:alias=restrict. Inline functions and templates are exempt, as those of the C++
/// library take pointers into one object. So are references and `this`.
static void restrictPointerParameters(llvm::Module &Module) {
  for (llvm::Function &F : Module) {
    if (!F.hasFnAttribute(q7::RestrictParametersAttribute))
      continue;
    F.removeFnAttr(q7::RestrictParametersAttribute);
    if (!F.hasExactDefinition())
      continue;
    for (llvm::Argument &Parameter : F.args())
      if (Parameter.getType()->isPointerTy() && !Parameter.getDereferenceableBytes())
        Parameter.addAttr(llvm::Attribute::NoAlias);
  }
}

// A release build of clang does not verify its IR, and LLVM miscompiles invalid IR silently.
WRAP("_ZN5clang17emitBackendOutputERNS_16CompilerInstanceERNS_14CodeGenOptionsEN4llvm9StringRefEPNS"
     "4_6ModuleENS_13BackendActionENS4_18IntrusiveRefCntPtrINS4_3vfs10FileSystemEEESt10unique_ptrIN"
     "S4_17raw_pwrite_streamESt14default_deleteISE_EEPNS_15BackendConsumerE",
     void, emitOutput, CompilerInstance &Clang, CodeGenOptions &Options, StringRef Layout,
     llvm::Module *Module, BackendAction Action, IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
     std::unique_ptr<raw_pwrite_stream> Output, BackendConsumer *Consumer) {
  // Clang applies -ffile-prefix-map to __FILE__, but not to the name that bitcode records.
  llvm::SmallString<128> SourceName(Module->getSourceFileName());
  Clang.getLangOpts().remapPathPrefix(SourceName);
  Module->setSourceFileName(SourceName);

  std::string Violations;
  llvm::raw_string_ostream Stream(Violations);
  if (!llvm::verifyModule(*Module, &Stream)) {
    if (Clang.getLangOpts().Sanitize.has(SanitizerKind::Address))
      Options.PassBuilderCallbacks.emplace_back(q7::enableAlignedRedzones);
    restrictPointerParameters(*Module);
    if (Options.FatLTO && Module->getTargetTriple().getArch() == llvm::Triple::xtensa) {
      Options.FatLTO = false;
      if (Action == Backend_EmitObj)
        q7::embedIR(*Module, Options);
    }
    emitOutputOriginal(Clang, Options, Layout, Module, Action, std::move(Files), std::move(Output),
                       Consumer);
    return;
  }
  auto Invalid = find_if(*Module, [](const llvm::Function &F) { return verifyFunction(F); });
  DiagnosticsEngine &Diagnostics = Clang.getDiagnostics();
  Diagnostics.Report(Diagnostics.getCustomDiagID(
      DiagnosticsEngine::Error,
      "%0: the front end produced invalid LLVM IR%select{| for function '%2'}1: %3"))
      << Module->getModuleIdentifier() << (Invalid != Module->end())
      << (Invalid != Module->end() ? Invalid->getName() : "")
      << StringRef(Violations).split('\n').first;
}
