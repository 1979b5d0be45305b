#include "llvm-target/Vectorize/Lowering/MacLowering.h"
#include "llvm-target/Vectorize/Lowering/VectorLoopLowering.h"

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

/// The signs of a multiply's first and second factor, the most widely available first.
static constexpr std::pair<bool, bool> Signs[] = {
    {true, true}, {false, true}, {false, false}, {true, false}};

/// Removes and returns up to MaxCount terms that satisfy Test, or none if fewer than MinCount
/// do.
static SmallVector<Term, 4> takeTerms(SumOfProducts &Sum, unsigned MinCount, unsigned MaxCount,
                                      function_ref<bool(const Term &)> Test) {
  SmallVector<Term, 4> Taken;
  if (unsigned(count_if(Sum.Terms, Test)) >= MinCount)
    erase_if(Sum.Terms, [&](const Term &T) {
      return Taken.size() < MaxCount && Test(T) && (Taken.push_back(T), true);
    });
  return Taken;
}

SumOfProducts MacLowering::matchSum(Expr *N, unsigned Lane, unsigned DemandedBitCount) {
  SumOfProducts Sum = flattenSum(DAG, N, Lane, DemandedBitCount, !Plan.Options[KeepFactored]);
  if (Sum.Distributes)
    Context.QueriedOptions.set(KeepFactored);
  return Sum;
}

void MacLowering::emitMultiply(Registers &Accumulators, MultiplyKind Kind, Accumulation Mode,
                               ArrayRef<Registers> Operands, Value *Factors) {
  for (auto [Part, Accumulator] : enumerate(Accumulators)) {
    if (!Accumulator && Mode == Accumulation::Subtract)
      Accumulator = VB.createZeroAccumulator();
    SmallVector<Value *, 6> Arguments;
    if (Accumulator)
      Arguments.push_back(Accumulator);
    for (const Registers &Operand : Operands)
      Arguments.push_back(Operand[Part]);
    if (Factors)
      Arguments.push_back(Factors);
    Accumulator =
        VB.createOp(getMultiplyOpcode(Kind, Accumulator ? Mode : Accumulation::None), Arguments);
  }
}

void MacLowering::emitFourTapMultiplies(SumOfProducts &Sum, Registers &Accumulators) {
  unsigned Lane = Sum.Lane;
  for (const AccessGroup &S : Model.Groups) {
    const LoadedGroup *Read = Streams.findLoadedGroup(S);
    if (S.IsStore || S.getStride() != 1 || S.Repeat > 1 || S.Span == 1 ||
        Streams.getAccessLaneBits(S) != Lane || !Read)
      continue;
    for (int First = 0; First < S.Span; ++First)
      for (bool Signed : {false, true}) {
        if (Lane != 8U * S.Bytes && Signed != Read->IsSigned)
          continue;
        auto GetTapIndex = [&](const Term &T) { return Model.Loads[T.A->Index].Offset - First; };
        auto IsTap = [&](const Term &T) {
          return T.A->Kind == Op::Load && &Model.Groups[Model.Loads[T.A->Index].GroupIndex] == &S &&
                 T.A->isSigned() == Signed && T.B->IsUniform && !T.IsNegated &&
                 Sum.fitsLane(T.B, true) && GetTapIndex(T) >= 0 && GetTapIndex(T) < 4;
        };
        // Away from the start of the window, the pair of registers costs two selects.
        unsigned MinCount = First ? 3 : 2;
        auto IsFirstTap = [&](const Term &T) { return IsTap(T) && !GetTapIndex(T); };
        if (unsigned(count_if(Sum.Terms, IsTap)) < MinCount ||
            (First && none_of(Sum.Terms, IsFirstTap)) || Context.isOptionEnabled(SelectEveryTap))
          continue;
        SmallVector<Expr *, 4> Taps(4, DAG.getConstant(0));
        erase_if(Sum.Terms, [&](const Term &T) {
          return IsTap(T) && Taps[GetTapIndex(T)]->equalsConstant(0) &&
                 (Taps[GetTapIndex(T)] = T.B);
        });
        int Size = Lane / 8, Last = Plan.VF + 3;
        Registers Shifted =
            Widener.permuteLanes(Read->Window, Lane, Read->Window.size(), Lane, [&](int LaneIndex) {
              return LaneIndex < Last ? (LaneIndex + First) * Size : -1;
            });
        emitMultiply(Accumulators,
                     {Signed, true, MultiplyForm::FourTap, getScalarMultiplyShape(Lane, Lane)},
                     Accumulation::Add, {Registers(drop_begin(Shifted)), Shifted},
                     VB.packScalarFactors(Taps, Lane));
      }
  }
}

void MacLowering::multiplyByScalars(SumOfProducts &Sum, Registers &Accumulators,
                                    unsigned TermsPerMultiply, unsigned MinCount) {
  unsigned Bits = TermsPerMultiply == 4 ? Sum.Lane : 16;
  MultiplyForm Form = TermsPerMultiply == 4   ? MultiplyForm::Quad
                      : TermsPerMultiply == 2 ? MultiplyForm::Pair
                                              : MultiplyForm::Single;
  for (auto Sign : Signs) {
    auto IsMatch = [&](const Term &T) {
      return T.B->IsUniform && !T.IsNegated && Sum.fitsLane(T.A, Sign.first) &&
             (Sum.DemandedBitCount <= Bits || T.B->Values.fitsInBits(Bits, Sign.second));
    };
    MultiplyKind Kind{Sign.first, Sign.second, Form, getScalarMultiplyShape(Sum.Lane, Bits)};
    while (unsigned(count_if(Sum.Terms, IsMatch)) >= MinCount && hasMultiplyOpcode(Kind)) {
      SmallVector<Term, 4> Taken = takeTerms(Sum, MinCount, TermsPerMultiply, IsMatch);
      Taken.resize(TermsPerMultiply, {Taken[0].A, DAG.getConstant(0), false});
      SmallVector<Registers, 4> Operands;
      SmallVector<Expr *, 4> Factors;
      for (const Term &T : Taken) {
        Operands.push_back(Widener.widenInOrder(T.A, Sum.Lane));
        Factors.insert(Factors.begin(), T.B);
      }
      emitMultiply(Accumulators, Kind, Accumulation::Add, Operands,
                   VB.packScalarFactors(Factors, Bits));
    }
  }
}

void MacLowering::multiplyVectors(SumOfProducts &Sum, Registers &Accumulators) {
  unsigned Lane = Sum.Lane;
  for (unsigned TermsPerMultiply = Lane == 32 ? 1 : 2; TermsPerMultiply; --TermsPerMultiply)
    for (auto Sign : ArrayRef(Signs).drop_back()) {
      auto HasOperandOrder = [&](Expr *A, Expr *B) {
        return Sum.fitsLane(A, Sign.first) && Sum.fitsLane(B, Sign.second);
      };
      auto IsMatch = [&](const Term &T) {
        return HasOperandOrder(T.A, T.B) || HasOperandOrder(T.B, T.A);
      };

      for (SmallVector<Term, 4> Taken;
           !(Taken = takeTerms(Sum, TermsPerMultiply, TermsPerMultiply, IsMatch)).empty();) {
        SmallVector<Registers, 4> Operands;
        for (auto [A, B, IsNegated] : Taken) {
          if (!HasOperandOrder(A, B))
            std::swap(A, B);
          Operands.append({Widener.widenInOrder(A, Lane), Widener.widenInOrder(B, Lane)});
        }
        auto EmitForm = [&](MultiplyForm Form, MultiplyShape Shape) {
          emitMultiply(Accumulators, {Sign.first, Sign.second, Form, Shape},
                       Taken[0].IsNegated ? Accumulation::Subtract : Accumulation::Add, Operands);
        };
        if (TermsPerMultiply == 2) {
          EmitForm(Taken[0].IsNegated == Taken[1].IsNegated ? MultiplyForm::Pair
                                                            : MultiplyForm::PairDifference,
                   getVectorMultiplyShape(Lane));
        } else if (Lane == 32 && !Sign.second) {
          // No instruction multiplies two unsigned words.
          EmitForm(MultiplyForm::Single, MultiplyShape::LowHalfBy32);
          EmitForm(MultiplyForm::Single, MultiplyShape::HighHalfBy32);
        } else {
          EmitForm(MultiplyForm::Single, getVectorMultiplyShape(Lane));
        }
      }
    }
}

void MacLowering::accumulateSum(SumOfProducts Sum, Registers &Accumulators) {
  // In the order of the source, so that each factor is used soon after it is loaded.
  sort(Sum.Terms, [](const Term &X, const Term &Y) {
    auto GetSortKey = [](const Term &T) {
      return std::tuple(T.IsNegated, T.A->isConstant(), T.A->SerialNumber, T.B->SerialNumber);
    };
    return GetSortKey(X) < GetSortKey(Y);
  });
  if (Sum.Lane < 32) {
    emitFourTapMultiplies(Sum, Accumulators);
    multiplyByScalars(Sum, Accumulators, 4, 3);
    multiplyByScalars(Sum, Accumulators, 2, 2);
  }
  multiplyVectors(Sum, Accumulators);
  if (Sum.Lane == 8)
    multiplyByScalars(Sum, Accumulators, 1, 1);
  for (Value *&Accumulator : Accumulators)
    if (!Accumulator)
      Accumulator = VB.createZeroAccumulator();
}
