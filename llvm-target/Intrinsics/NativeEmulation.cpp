// q7-native-emulation: with --host, replaces each intrinsic call with a call to q7_host_execute
// (runtime-sim/native), which takes the intrinsic's name and the addresses of its result and
// arguments.

#include "llvm-target/Intrinsics/Dialect.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static Value *callRuntime(CallInst &Call, const q7_intrinsic &Intrinsic) {
  Module &M = *Call.getModule();
  IRBuilder Builder(&Call), Entry(&Call.getFunction()->getEntryBlock().front());
  Entry.SetCurrentDebugLocation({});
  Type *Pointer = Builder.getPtrTy();
  // Their lifetimes let the calls of a large function share the stack.
  SmallVector<Value *> Slots;
  auto CreateSlot = [&](Type *Ty) {
    Slots.push_back(Entry.CreateAlloca(Ty));
    Builder.CreateLifetimeStart(Slots.back());
    return Slots.back();
  };

  // Whatever type the host's calling convention chose, it has the bytes of the C value.
  SmallVector<Value *> Addresses;
  if (!Call.hasStructRetAttr())
    Addresses.push_back(CreateSlot(Call.getType()->isVoidTy() ? Pointer : Call.getType()));
  for (Value *Argument : Call.args()) {
    const q7_parameter *Parameter =
        Addresses.empty() ? nullptr : &Intrinsic.parameters[Addresses.size() - 1];
    if (Argument->getType() == Pointer &&
        (!Parameter || Parameter->is_written || q7_c_types[Parameter->type].kind != Q7_C_POINTER)) {
      Addresses.push_back(Argument);
      continue;
    }
    if (Argument->getType()->isIntegerTy(1))
      Argument = Builder.CreateZExt(Argument, Builder.getInt8Ty());
    Addresses.push_back(CreateSlot(Argument->getType()));
    Builder.CreateStore(Argument, Addresses.back());
  }
  Value *Array = CreateSlot(ArrayType::get(Pointer, Addresses.size()));
  for (auto [Ordinal, Address] : enumerate(Addresses))
    Builder.CreateStore(Address, Builder.CreateConstGEP1_32(Pointer, Array, Ordinal));

  // The name is looked up at the first call.
  auto *Site = StructType::get(Pointer, Pointer);
  std::string Name = (Twine("q7.site.") + Intrinsic.name).str();
  Value *CallSite = M.getOrInsertGlobal(Name, Site, [&] {
    return new GlobalVariable(M, Site, false, GlobalValue::PrivateLinkage,
                              ConstantStruct::get(Site, Builder.CreateGlobalString(Intrinsic.name),
                                                  Constant::getNullValue(Pointer)),
                              Name);
  });
  Builder
      .CreateCall(M.getOrInsertFunction("q7_host_execute", Builder.getVoidTy(), Pointer, Pointer),
                  {CallSite, Array})
      ->setDoesNotThrow();
  Value *Result =
      Call.getType()->isVoidTy() ? nullptr : Builder.CreateLoad(Call.getType(), Addresses[0]);
  for (Value *Each : Slots)
    Builder.CreateLifetimeEnd(Each);
  return Result;
}

bool Q7::lowerToNativeRuntime(Module &M) { return replaceIntrinsicCalls(M, callRuntime); }
