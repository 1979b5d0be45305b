// Lowers arbitrary byte permutations to select instructions, which read two registers each.

#include "llvm-target/Vectorize/Lowering/VectorIRBuilder.h"
#include <bitset>

using namespace llvm;
using namespace llvm::Q7;
using namespace llvm::Q7::vectorize;

static SmallVector<int, 8> getSourceRegisters(const BytePattern &Pattern) {
  SmallVector<int, 8> Sources;
  for (int Byte : Pattern)
    if (Byte >= 0 && !is_contained(Sources, Byte / VectorBytes))
      Sources.push_back(Byte / VectorBytes);
  sort(Sources);
  return Sources;
}

/// The 16-bit lanes that a control selects, if it keeps them whole.
static std::optional<std::array<int, VectorBytes / 2>>
matchHalfwordControl(const BytePattern &Control) {
  std::array<int, VectorBytes / 2> Halfwords;
  for (auto [Lane, Chosen] : enumerate(Halfwords)) {
    int Low = Control[2 * Lane], High = Control[2 * Lane + 1];
    if ((Low >= 0 && Low % 2) || (High >= 0 && High % 2 == 0) ||
        (Low >= 0 && High >= 0 && High != Low + 1))
      return std::nullopt;
    Chosen = std::max({Low, High, 0}) / 2;
  }
  return Halfwords;
}

/// For patterns that read at most two registers each.
Registers VectorIRBuilder::selectFromPairs(ArrayRef<Value *> Sources,
                                           ArrayRef<BytePattern> Patterns) {
  Registers Results(Patterns.size());
  SmallVector<std::pair<Value *, Value *>> Pairs; // high, low
  SmallVector<BytePattern> Controls(Patterns);
  for (auto [Control, Result] : zip(Controls, Results)) {
    auto Used = getSourceRegisters(Control);
    if (Used.empty())
      Used.push_back(0);
    Pairs.emplace_back(Sources[Used.back()], Sources[Used.front()]);
    bool IsCopy = true;
    for (auto [Index, Byte] : enumerate(Control))
      if (Byte >= 0) {
        Byte = Byte % VectorBytes + (Byte / VectorBytes == Used.front() ? 0 : VectorBytes);
        IsCopy &= Byte == int(Index);
      }
    if (IsCopy)
      Result = Pairs.back().second;
  }

  for (size_t First = 0; First < Results.size(); ++First) {
    auto [High, Low] = Pairs[First];
    auto Halfwords = matchHalfwordControl(Controls[First]);
    for (size_t Second = First + 1; Halfwords && !Results[First] && Second < Results.size();
         ++Second) {
      if (Results[Second] || Pairs[Second] != Pairs[First])
        continue;
      if (auto Others = matchHalfwordControl(Controls[Second])) {
        Value *Control = getConstantVector(
            8, [&](int Position) { return (Position % 2 ? *Others : *Halfwords)[Position / 2]; });
        Value *Both = createOp(Q7_OP_IVP_DSELNX16, {High, Low, Control});
        Results[First] = selectBuilder(Both).CreateExtractValue(Both, 1);
        Results[Second] = selectBuilder(Both).CreateExtractValue(Both, 0);
      }
    }
    if (!Results[First])
      Results[First] =
          createOp(Q7_OP_IVP_SEL2NX8, {High, Low, getConstantVector(8, [&](int Position) {
                                         return std::max(Controls[First][Position], 0);
                                       })});
  }
  return Results;
}

Registers VectorIRBuilder::permuteBytes(ArrayRef<Value *> Sources, ArrayRef<BytePattern> Patterns) {
  if (all_of(Patterns,
             [](const BytePattern &Pattern) { return getSourceRegisters(Pattern).size() <= 2; }))
    return selectFromPairs(Sources, Patterns);

  // Halve the source count of each pattern. Bytes from one source pair share a register if they
  // fit.
  struct Bin {
    int Low, High;
    std::bitset<2 * VectorBytes> Bytes;
    SmallVector<size_t, 4> Users;
  };
  SmallVector<Bin> Bins;
  auto GetIndexInPair = [](const Bin &Pair, int Byte) {
    int Source = Byte < 0 ? -1 : Byte / VectorBytes;
    return Source == Pair.Low    ? Byte % VectorBytes
           : Source == Pair.High ? Byte % VectorBytes + VectorBytes
                                 : -1;
  };
  for (auto [Number, Pattern] : enumerate(Patterns)) {
    auto Used = getSourceRegisters(Pattern);
    for (size_t Position = 0; Used.size() > 2 && Position + 1 < Used.size(); Position += 2) {
      Bin Required{Used[Position], Used[Position + 1], {}, {}};
      for (int Byte : Pattern)
        if (int Index = GetIndexInPair(Required, Byte); Index >= 0)
          Required.Bytes.set(Index);
      Bin *Target = find_if(Bins, [&](const Bin &Other) {
        return Other.Low == Required.Low && Other.High == Required.High &&
               (Other.Bytes | Required.Bytes).count() <= VectorBytes;
      });
      if (Target == Bins.end())
        Target = &Bins.emplace_back(Required);
      Target->Bytes |= Required.Bytes;
      Target->Users.push_back(Number);
    }
  }

  SmallVector<BytePattern> Merges, Remaining(Patterns);
  for (auto [Number, Pair] : enumerate(Bins)) {
    BytePattern &Merge = Merges.emplace_back();
    Merge.fill(-1);
    std::array<int, 2 * VectorBytes> Moved{};
    for (int Index = 0, Next = 0; Index < 2 * VectorBytes; ++Index)
      if (Pair.Bytes[Index]) {
        Moved[Index] = (Sources.size() + Number) * VectorBytes + Next;
        Merge[Next++] =
            (Index < VectorBytes ? Pair.Low : Pair.High) * VectorBytes + Index % VectorBytes;
      }
    for (size_t User : Pair.Users)
      for (int &Byte : Remaining[User])
        if (int Index = GetIndexInPair(Pair, Byte); Index >= 0)
          Byte = Moved[Index];
  }
  Registers All(Sources);
  append_range(All, selectFromPairs(Sources, Merges));
  return permuteBytes(All, Remaining);
}
