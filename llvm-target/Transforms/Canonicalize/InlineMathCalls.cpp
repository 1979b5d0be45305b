// q7-inline-math-calls: inlines the C library's float kernels (runtime-sim/libc/math/kernels) into
// loops that have no other call, so that those can be vectorized, or else pipelined. The writes to
// errno become reductions, and the last error is stored after the loop.
//
//   for (i = 0; i < n; i++)         for (i = 0; i < n; i++)
//     y[i] = expf(x[i]);      =>      y[i] = expf_value(x[i]), failed |= expf_range_error(x[i]);
//                                   if (failed)
//                                     errno = ERANGE;

#include "llvm-target/Analysis/FloatEnvironment.h"
#include "llvm-target/Analysis/LoopAnalysisCache.h"
#include "llvm-target/Passes.h"
#include "llvm-target/Transforms/Canonicalize/DistributeSum.h"
#include "llvm/Analysis/InstructionSimplify.h"
#include "llvm/Analysis/LoopIterator.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Local.h"
#include "llvm/Transforms/Utils/LoopUtils.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace llvm::Q7;

alignas(4) static constexpr unsigned char KernelBitcode[] = {
#include "q7_math_kernels.inc"
};

/// The values of EDOM and ERANGE, and the function behind the errno macro.
static constexpr unsigned DomainError = 33, RangeError = 34;
static constexpr StringLiteral ErrnoFunction = "__errno";

/// The number of instructions that inlining may add to one loop.
static constexpr unsigned MaxInlinedInstructions = 1200;

namespace {

/// If Condition holds at Position, errno becomes Code.
struct ErrnoWrite {
  Instruction *Position;
  Value *Condition;
  unsigned Code;
};

/// The functions of kernels/bitcode.c. The bitcode is parsed on first use.
class KernelLibrary {
public:
  explicit KernelLibrary(Module &Destination) : Destination(Destination) {}

  /// The kernel whose name is that of Call's libm function followed by Suffix, or null.
  Function *findKernel(const CallInst &Call, StringRef Suffix = "_value");
  /// Inserts the body of Kernel before Position, and returns its result.
  Value *inlineKernel(Function &Kernel, ArrayRef<Value *> Arguments, Instruction &Position);

private:
  Value *importGlobal(Value *V);

  Module &Destination;
  std::unique_ptr<Module> Kernels;
};

} // namespace

Function *KernelLibrary::findKernel(const CallInst &Call, StringRef Suffix) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || !Call.getType()->isFloatTy() || Call.isNoBuiltin() ||
      Call.isMustTailCall())
    return nullptr;
  // Without errno, clang calls llvm.exp.f32 in place of expf.
  std::string Name = Callee->isIntrinsic()
                         ? (Callee->getName().split('.').second.split('.').first + "f").str()
                         : Callee->getName().str();
  if (!Kernels)
    Kernels = cantFail(parseBitcodeFile({toStringRef(ArrayRef(KernelBitcode)), "math kernels"},
                                        Destination.getContext()));
  Function *Kernel = Kernels->getFunction(Name + "_value");
  return Kernel && Kernel->getFunctionType() == Call.getFunctionType()
             ? Kernels->getFunction(Name + Suffix.str())
             : nullptr;
}

/// Returns the destination's copy of an intrinsic or a table, and any other constant as it is.
Value *KernelLibrary::importGlobal(Value *V) {
  if (auto *Callee = dyn_cast<Function>(V))
    return Destination.getOrInsertFunction(Callee->getName(), Callee->getFunctionType())
        .getCallee();
  auto *Table = dyn_cast<GlobalVariable>(V);
  if (!Table)
    return V;
  std::string Name = ("q7.math." + Table->getName()).str();
  return Destination.getOrInsertGlobal(Name, Table->getValueType(), [&] {
    auto *Copy = new GlobalVariable(Destination, Table->getValueType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Table->getInitializer(), Name);
    Copy->setAlignment(Table->getAlign());
    return Copy;
  });
}

Value *KernelLibrary::inlineKernel(Function &Kernel, ArrayRef<Value *> Arguments,
                                   Instruction &Position) {
  assert(Kernel.size() == 1 && "a kernel must be one basic block");
  DenseMap<Value *, Value *> Copies;
  auto GetCopy = [&](Value *V) { return isa<Constant>(V) ? importGlobal(V) : Copies.at(V); };
  for (auto [Parameter, Argument] : zip(Kernel.args(), Arguments))
    Copies[&Parameter] = Argument;
  for (Instruction &I : drop_end(Kernel.front())) {
    Instruction *Copy = I.clone();
    for (Use &Operand : Copy->operands())
      Operand = GetCopy(Operand);
    Copy->dropUnknownNonDebugMetadata();
    Copy->insertBefore(Position.getIterator());
    Copy->setDebugLoc(Position.getDebugLoc());
    Value *Simplified = simplifyInstruction(Copy, Destination.getDataLayout());
    Copies[&I] = Simplified ? Simplified : Copy;
    if (Simplified)
      Copy->eraseFromParent();
  }
  return GetCopy(Kernel.front().back().getOperand(0));
}

static bool isErrnoAddress(const Value *Pointer) {
  const auto *Call = dyn_cast<CallInst>(Pointer);
  return Call && Call->getCalledOperand()->getName() == ErrnoFunction;
}

/// Matches `errno = condition ? EDOM : errno`, as in the sqrtf of <math.h>, also if it is repeated.
/// Returns the load of errno.
static LoadInst *matchConditionalErrnoStore(StoreInst &Store) {
  using namespace PatternMatch;
  if (!Store.isSimple() || !isErrnoAddress(Store.getPointerOperand()))
    return nullptr;
  Value *Stored = Store.getValueOperand();
  while (match(Stored, m_OneUse(m_Select(m_Value(), m_SpecificInt(DomainError), m_Value()))))
    Stored = cast<SelectInst>(Stored)->getFalseValue();
  auto *Load = dyn_cast<LoadInst>(Stored);
  if (!Load || !Load->isSimple() || !Load->hasOneUse() || Load->getParent() != Store.getParent() ||
      !isErrnoAddress(Load->getPointerOperand()))
    return nullptr;
  auto MayWriteErrno = [](Instruction &I) {
    return isa<StoreInst>(I) ? isErrnoAddress(I.getOperand(1)) : I.mayWriteToMemory();
  };
  return std::any_of(Load->getIterator(), Store.getIterator(), MayWriteErrno) ? nullptr : Load;
}

/// Whether the load or store I can access errno. That is an int of its own: no variable of the
/// program, no member of a struct, and no element of an array.
static bool mayAccessErrno(const Instruction &I) {
  const Value *Pointer = getLoadStorePointerOperand(&I), *Object = getUnderlyingObject(Pointer);
  if (isErrnoAddress(Object))
    return true;
  if (!getLoadStoreType(&I)->isIntegerTy() || isa<AllocaInst, GlobalVariable>(Object) ||
      isa<GetElementPtrInst>(Pointer))
    return false;
  // The TBAA tag of a member has different base and access types.
  const MDNode *Tag = I.getMetadata(LLVMContext::MD_tbaa);
  return !Tag || Tag->getOperand(0) == Tag->getOperand(1);
}

/// Whether the address of I advances in each iteration of a loop, so that it is within an array.
static bool isArrayAccess(Instruction &I, ScalarEvolution &SE) {
  return isa<SCEVAddRecExpr>(SE.getSCEV(getLoadStorePointerOperand(&I)));
}

/// Returns the math calls and the conditional stores to errno of L in program order, or nothing if
/// the calls must remain.
static SmallVector<Instruction *>
findReplaceableInstructions(Loop &L, KernelLibrary &Library,
                            LoopStandardAnalysisResults &Analyses) {
  SmallVector<Instruction *> Replaceable;
  SmallPtrSet<Instruction *, 4> ErrnoAccesses;
  unsigned InlinedCount = 0;
  bool WritesErrno = false;
  LoopBlocksRPO Blocks(&L);
  Blocks.perform(&Analyses.LI);
  for (BasicBlock *Block : Blocks)
    for (Instruction &I : *Block) {
      auto *Call = dyn_cast<CallInst>(&I);
      auto *Store = dyn_cast<StoreInst>(&I);
      bool IsInInnerLoop = Analyses.LI.getLoopFor(Block) != &L;
      if (Store && IsInInnerLoop) // such a nest is neither vectorized nor pipelined
        return {};
      if (Function *Kernel = Call && !IsInInnerLoop ? Library.findKernel(*Call) : nullptr) {
        Replaceable.push_back(Call);
        InlinedCount += Kernel->front().size();
        WritesErrno |= Call->mayWriteToMemory();
      } else if (LoadInst *Load = Store ? matchConditionalErrnoStore(*Store) : nullptr) {
        Replaceable.push_back(Store);
        ErrnoAccesses.erase(Load);
        WritesErrno = true;
      } else if (isa<LoadInst, StoreInst>(I)) {
        if (mayAccessErrno(I) && !isArrayAccess(I, Analyses.SE))
          ErrnoAccesses.insert(&I);
      } else if (I.mayReadOrWriteMemory() && !isAssumeLikeIntrinsic(&I)) {
        return {};
      }
    }
  // The order of errors is recorded in 32-bit iteration numbers.
  auto *MaxCount = dyn_cast<SCEVConstant>(Analyses.SE.getConstantMaxBackedgeTakenCount(&L));
  bool CanDeferErrno = ErrnoAccesses.empty() && MaxCount && MaxCount->getAPInt().isIntN(32);
  if (!InlinedCount || InlinedCount > MaxInlinedInstructions || (WritesErrno && !CanDeferErrno))
    return {};
  return Replaceable;
}

/// Replaces the uses of I, and appends the writes to errno that it makes.
static void expandInstruction(Instruction &I, KernelLibrary &Library,
                              SmallVectorImpl<ErrnoWrite> &Writes) {
  auto *Call = dyn_cast<CallInst>(&I);
  if (!Call) {
    for (Value *Stored = I.getOperand(0); auto *Select = dyn_cast<SelectInst>(Stored);
         Stored = Select->getFalseValue())
      Writes.push_back({&I, Select->getCondition(), DomainError});
    return;
  }
  SmallVector<Value *, 2> Arguments(Call->args());
  Value *Result = Library.inlineKernel(*Library.findKernel(*Call), Arguments, I);
  I.replaceAllUsesWith(Result);
  if (!I.mayWriteToMemory())
    return;
  for (auto [Suffix, Code] :
       {std::pair{"_domain_error", DomainError}, {"_range_error", RangeError}}) {
    Value *Condition = Library.inlineKernel(*Library.findKernel(*Call, Suffix),
                                            {Result, Arguments.front(), Arguments.back()}, I);
    if (Condition != ConstantInt::getFalse(I.getContext()))
      Writes.push_back({&I, Condition, Code});
  }
}

/// Records Writes in stack variables, which it appends to Variables, and stores the last error to
/// errno at each exit of L. If the codes differ, each write records its last iteration; otherwise
/// one flag is enough.
static void deferErrnoWrites(Loop &L, ArrayRef<ErrnoWrite> Writes,
                             SmallVectorImpl<AllocaInst *> &Variables, DominatorTree &DT) {
  Function &F = *L.getHeader()->getParent();
  IRBuilder Builder(L.getHeader(), L.getHeader()->getFirstNonPHIIt());
  bool NeedsOrder =
      any_of(Writes, [&](const ErrnoWrite &Write) { return Write.Code != Writes[0].Code; });
  Type *Word = Builder.getInt32Ty(), *Recorded = NeedsOrder ? Word : Builder.getInt1Ty();
  auto CreateVariable = [&] {
    Variables.push_back(IRBuilder(&F.front().front()).CreateAlloca(Recorded));
    IRBuilder(L.getLoopPreheader()->getTerminator())
        .CreateStore(Constant::getNullValue(Recorded), Variables.back());
    return Variables.back();
  };
  Value *Iteration = nullptr; // counts from 1
  if (NeedsOrder) {
    AllocaInst *Counter = CreateVariable();
    Iteration = Builder.CreateAdd(Builder.CreateLoad(Word, Counter), Builder.getInt32(1));
    Builder.CreateStore(Iteration, Counter);
  }
  SmallVector<AllocaInst *> Records;
  for (const ErrnoWrite &Write : Writes) {
    if (NeedsOrder || Records.empty())
      Records.push_back(CreateVariable());
    Builder.SetInsertPoint(Write.Position);
    Value *Before = Builder.CreateLoad(Recorded, Records.back());
    Builder.CreateStore(NeedsOrder ? Builder.CreateSelect(Write.Condition, Iteration, Before)
                                   : Builder.CreateOr(Before, Write.Condition),
                        Records.back());
  }

  SmallVector<BasicBlock *> Exits;
  L.getUniqueExitBlocks(Exits);
  for (BasicBlock *Exit : Exits) {
    Builder.SetInsertPoint(Exit, Exit->getFirstInsertionPt());
    Value *Latest = Builder.CreateLoad(Recorded, Records[0]),
          *Code = Builder.getInt32(Writes[0].Code);
    for (auto [Record, Write] : drop_begin(zip(Records, Writes))) {
      Value *Last = Builder.CreateLoad(Recorded, Record);
      Code = Builder.CreateSelect(Builder.CreateICmpUGE(Last, Latest), Builder.getInt32(Write.Code),
                                  Code);
      Latest = Builder.CreateBinaryIntrinsic(Intrinsic::umax, Last, Latest);
    }
    Value *HasError = Builder.CreateIsNotNull(Latest);
    Builder.SetInsertPoint(
        SplitBlockAndInsertIfThen(HasError, Builder.GetInsertPoint(), /*Unreachable=*/false));
    CallInst *Address =
        Builder.CreateCall(F.getParent()->getOrInsertFunction(ErrnoFunction, Builder.getPtrTy()));
    Address->setDoesNotAccessMemory();
    Address->setDoesNotThrow();
    Builder.CreateStore(Code, Address);
  }
  DT.recalculate(F);
}

static bool inlineKernels(Loop &L, KernelLibrary &Library, LoopStandardAnalysisResults &Analyses) {
  SmallVector<Instruction *> Replaceable = findReplaceableInstructions(L, Library, Analyses);
  SmallVector<ErrnoWrite> Writes;
  for (Instruction *I : Replaceable)
    expandInstruction(*I, Library, Writes);
  if (!Writes.empty()) {
    SmallVector<AllocaInst *> Variables;
    deferErrnoWrites(L, Writes, Variables, Analyses.DT);
    PromoteMemToReg(Variables, Analyses.DT);
  }
  SmallVector<WeakTrackingVH> Operands;
  for (Instruction *I : Replaceable) {
    Operands.append(I->value_op_begin(), I->value_op_end());
    I->eraseFromParent();
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(Operands);
  return !Replaceable.empty();
}

PreservedAnalyses InlineMathCallsPass::run(Function &F, FunctionAnalysisManager &Manager) {
  StringRef Features = F.getFnAttribute("target-features").getValueAsString();
  // With exact flags, a kernel's operations could not be speculated or overlapped.
  if (F.hasOptSize() || F.hasFnAttribute(FloatAttribute::ExactFlags) ||
      Features.contains("+no-flix") || Features.contains("+vendor-encodings"))
    return PreservedAnalyses::all();
  KernelLibrary Library(*F.getParent());
  LoopInfo &Loops = Manager.getResult<LoopAnalysis>(F);
  SmallVector<WeakVH> Headers;
  for (Loop *L : Loops.getLoopsInPreorder()) {
    auto HasMathCall = [&](BasicBlock *Block) {
      return Loops.getLoopFor(Block) == L && any_of(*Block, [&](Instruction &I) {
               return isa<CallInst>(I) && Library.findKernel(cast<CallInst>(I));
             });
    };
    if (!(hasVectorizeTransformation(L) & TM_Disable) && any_of(L->blocks(), HasMathCall))
      Headers.push_back(L->getHeader());
  }
  LoopAnalysisCache Analyses(F, Manager);
  for (const WeakVH &Header : Headers) {
    Loop *L = Analyses.getLoopAt(Header);
    if (!L || !inlineKernels(*L, Library, Analyses.get()))
      continue;
    Analyses.invalidate();
    // Beside a kernel, a second pass over the results costs little.
    if (L = Analyses.getLoopAt(Header); L && distributeOrderedSum(*L, Analyses.get().SE))
      Analyses.invalidate();
  }
  return getPreservedAnalyses(!Headers.empty());
}
