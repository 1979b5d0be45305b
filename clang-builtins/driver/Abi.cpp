// The C calling convention (docs/abi.md). Clang has none for Xtensa, so this replaces its default:
// each argument gets an IR type from which the code generator derives its location, and va_arg
// follows the same rules.

#include "clang-builtins/driver/Abi.h"
#include "clang-builtins/Wrap.h"
#include "lib/isa/constants.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/CodeGen/CGFunctionInfo.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "llvm/IR/DerivedTypes.h"

using namespace clang;
using namespace clang::CodeGen;

// Clang does not install the headers that declare these.
namespace clang::CodeGen {
class ABIInfo {
public:
  ASTContext &getContext() const;
  llvm::LLVMContext &getVMContext() const;
};
bool isAggregateTypeForABI(QualType);
const Type *isSingleElementStruct(QualType, ASTContext &);
QualType useFirstFieldIfTransparentUnion(QualType);
} // namespace clang::CodeGen

namespace {

constexpr unsigned WordBytes = 4, PairBytes = 8, StackAlignment = 16;
constexpr unsigned ArgumentRegisterBytes = 24, ResultRegisterBytes = 16;

/// The size and alignment of a value among the integer arguments.
struct Slot {
  uint64_t Size, Alignment;

  Slot(const ASTContext &Context, QualType Type) {
    TypeInfoChars Info = Context.getTypeInfoInChars(Type.getCanonicalType());
    Size = llvm::alignTo(Info.Width.getQuantity(), WordBytes);
    Alignment =
        std::clamp<uint64_t>(Size ? Info.Align.getQuantity() : 0, WordBytes, StackAlignment);
  }
};

/// Whether Type belongs in wvec, valign or gvr, which `inreg` tells the code generator.
bool usesSpecialRegisterFile(QualType Type) {
  const auto *Vector = Type->getAs<VectorType>();
  const EnumDecl *Lane = Vector ? Vector->getElementType()->getAsEnumDecl() : nullptr;
  return Lane && Lane->getName().starts_with("__q7_lane");
}

class Classifier {
public:
  explicit Classifier(const ABIInfo &Info) : Context(Info.getContext()), IR(Info.getVMContext()) {}

  ABIArgInfo classifyResult(QualType Type) const {
    if (Type->isVoidType())
      return ABIArgInfo::getIgnore();
    if (requiresIndirectPassing(Type))
      return getIndirectInfo(Type);
    if (std::optional<ABIArgInfo> Info = classifyRegisterType(Type))
      return *Info;
    return Slot(Context, Type).Size > ResultRegisterBytes ? getIndirectInfo(Type)
                                                          : coerceToWords(Type);
  }

  ABIArgInfo classifyArgument(QualType Type, bool IsVariadic) {
    Type = useFirstFieldIfTransparentUnion(Type);
    if (requiresIndirectPassing(Type))
      return getIndirectInfo(Type);
    std::optional<ABIArgInfo> Info = classifyRegisterType(Type);
    if (Info && (!IsVariadic || isIntegerLike(Type)) &&
        (!Info->getInReg() || allocateSpecialRegister(Type)))
      return *Info;
    Slot Layout(Context, Type);
    if (Layout.Size > ArgumentRegisterBytes || Layout.Alignment > PairBytes)
      return ABIArgInfo::getIndirect(CharUnits::fromQuantity(Layout.Alignment), 0, /*ByVal=*/true,
                                     Context.getTypeAlign(Type) / 8 > Layout.Alignment);
    return coerceToWords(Type);
  }

private:
  ASTContext &Context;
  llvm::LLVMContext &IR;
  int Accumulators = 2, Alignments = 2, Gathers = 4; ///< the argument registers that are left

  bool allocateSpecialRegister(QualType Type) {
    int &Left = Context.getTypeSize(Type) > 8 * Q7_VECTOR_BYTES     ? Accumulators
                : Type->castAs<VectorType>()->getNumElements() == 8 ? Alignments
                                                                    : Gathers;
    return Left-- > 0;
  }

  static bool requiresIndirectPassing(QualType Type) {
    const RecordDecl *Record = Type->getAsRecordDecl();
    return Record && !Record->canPassInRegisters();
  }

  bool isIntegerLike(QualType Type) const {
    return !isAggregateTypeForABI(Type) && !Type->isVectorType() &&
           Context.getTypeSize(Type) <= 64 &&
           (!Type->isRealFloatingType() || Context.getTypeSize(Type) == 64);
  }

  /// Scalars, masks and full vectors, whose IR type already names their register file.
  std::optional<ABIArgInfo> classifyRegisterType(QualType Type) const {
    if (usesSpecialRegisterFile(Type))
      return ABIArgInfo::getDirectInReg();
    if (const auto *Vector = Type->getAs<VectorType>()) {
      bool IsNative = Type->isExtVectorBoolType()
                          ? llvm::is_contained({1U, 16U, 32U, 64U}, Vector->getNumElements())
                          : Context.getTypeSize(Type) == 8 * Q7_VECTOR_BYTES;
      return IsNative ? std::optional(ABIArgInfo::getDirect()) : std::nullopt;
    }
    if (isAggregateTypeForABI(Type) || Context.getTypeSize(Type) > 64)
      return std::nullopt;
    if (Type->isIntegralOrEnumerationType() && Context.getIntWidth(Type) < 32)
      return ABIArgInfo::getExtend(Type);
    return ABIArgInfo::getDirect();
  }

  ABIArgInfo getIndirectInfo(QualType Type) const {
    return ABIArgInfo::getIndirect(Context.getTypeAlignInChars(Type), 0, /*ByVal=*/false);
  }

  /// One IR value, so that it is never split between registers and the stack.
  ABIArgInfo coerceToWords(QualType Type) const {
    Slot Layout(Context, Type);
    if (Layout.Size == 0)
      return ABIArgInfo::getIgnore();
    unsigned Unit = Layout.Alignment >= PairBytes ? PairBytes : WordBytes;
    llvm::Type *Word = llvm::IntegerType::get(IR, 8 * Unit);
    return ABIArgInfo::getDirect(
        Layout.Size == Unit ? Word : llvm::ArrayType::get(Word, Layout.Size / Unit));
  }
};

/// Rewrites `va_arg(List, T)` as `*(T *)__q7_next_variadic(&List, size, alignment)`.
ExprResult expandVaArg(Sema &S, ExprResult Checked) {
  ASTContext &Context = S.Context;
  auto *Original = dyn_cast_or_null<VAArgExpr>(Checked.get());
  if (!Original || Original->isInstantiationDependent() || !Original->getSubExpr()->isLValue() ||
      Context.getTargetInfo().getTriple().getArch() != llvm::Triple::xtensa)
    return Checked;

  SourceLocation Loc = Original->getBeginLoc();
  LookupResult Helper(S, &Context.Idents.get("__q7_next_variadic"), Loc, Sema::LookupOrdinaryName);
  if (!S.LookupQualifiedName(Helper, Context.getTranslationUnitDecl()))
    return ExprError(S.Diag(Loc, diag::err_undeclared_var_use) << Helper.getLookupName());

  QualType Type = Original->getWrittenTypeInfo()->getType().getNonReferenceType();
  Slot Layout(Context, Type);
  Expr *Arguments[] = {S.CreateBuiltinUnaryOp(Loc, UO_AddrOf, Original->getSubExpr()).get(),
                       S.ActOnIntegerConstant(Loc, Layout.Size).get(),
                       S.ActOnIntegerConstant(Loc, Layout.Alignment).get()};
  if (!Arguments[0])
    return ExprError();
  Expr *Callee = S.BuildDeclarationNameExpr(CXXScopeSpec(), Helper, false).get();
  ExprResult Address = S.BuildCallExpr(nullptr, Callee, Loc, Arguments, Loc);
  if (Address.isInvalid())
    return Address;

  // An over-aligned value lies only as aligned as its slot.
  TypedefDecl *InSlot = Context.buildImplicitTypedef(Type.getUnqualifiedType(), "__q7_variadic");
  InSlot->addAttr(AlignedAttr::CreateImplicit(Context, true, Arguments[2]));
  InSlot->addAttr(MayAliasAttr::CreateImplicit(Context));
  QualType Pointer = Context.getPointerType(Context.getTypeDeclType(cast<TypeDecl>(InSlot)));
  Address = S.BuildCStyleCastExpr(Loc, Context.getTrivialTypeSourceInfo(Pointer, Loc), Loc,
                                  Address.get());
  return S.DefaultLvalueConversion(S.CreateBuiltinUnaryOp(Loc, UO_Deref, Address.get()).get());
}

} // namespace

// The index counts the 24 bytes of saved registers and then goes on at 32 for the stack, which
// keeps it congruent with stack addresses. GCC's Xtensa port has the same va_list.
const char q7::NextVariadicSource[] = R"(
static __inline__ __attribute__((__always_inline__, __nodebug__, __unused__)) void *
__q7_next_variadic(__builtin_va_list *__list, int __size, int __alignment) {
  int __at = (__list->__va_ndx + __alignment - 1) & -__alignment;
  if (__at <= 24 && (__at + __size > 24 || __alignment > 8))
    __at = 32;
  __list->__va_ndx = __at + __size;
  return (char *)(__at < 24 ? __list->__va_reg : __list->__va_stk) + __at;
})";

WRAP("_ZNK5clang7CodeGen14DefaultABIInfo11computeInfoERNS0_14CGFunctionInfoE", void, computeInfo,
     const ABIInfo &Info, CGFunctionInfo &Function) {
  Classifier ABI(Info);
  Function.getReturnInfo() = ABI.classifyResult(Function.getReturnType());
  for (auto [Index, Argument] : llvm::enumerate(Function.arguments()))
    Argument.info = ABI.classifyArgument(Argument.type, Index >= Function.getNumRequiredArgs());
}

// Template instantiation calls the first of these, the parser the second.
WRAP("_ZN5clang4Sema14BuildVAArgExprENS_14SourceLocationEPNS_4ExprEPNS_14TypeSourceInfoES1_",
     ExprResult, buildVaArg, Sema &S, SourceLocation Begin, Expr *List, TypeSourceInfo *Type,
     SourceLocation End) {
  return expandVaArg(S, buildVaArgOriginal(S, Begin, List, Type, End));
}

WRAP("_ZN5clang4Sema10ActOnVAArgENS_14SourceLocationEPNS_4ExprENS_9OpaquePtrINS_8QualTypeEEES1_",
     ExprResult, actOnVAArg, Sema &S, SourceLocation Begin, Expr *List, ParsedType Type,
     SourceLocation End) {
  return expandVaArg(S, actOnVAArgOriginal(S, Begin, List, Type, End));
}
