// Interval arithmetic and printing for ValueRange.

#include "llvm-target/Vectorize/Model/ValueRange.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
using namespace llvm::Q7::vectorize;

unsigned Q7::vectorize::getBitLength(Int Number) {
  unsigned Length = 0;
  for (Int Remaining = Number < 0 ? ~Number : Number; Remaining; Remaining >>= 1)
    ++Length;
  return Length;
}

unsigned ValueRange::getMinLaneBits() const {
  unsigned Bits = 8;
  while (Bits < 128 && !fitsInBits(Bits))
    Bits *= 2;
  return Bits;
}

ValueRange ValueRange::operator*(ValueRange Other) const {
  // Avoids overflow of Int. Users truncate an expression this wide, so its bounds are unused.
  if (getBitLength(getMaxMagnitude()) + getBitLength(Other.getMaxMagnitude()) > AllBits)
    return getFullRange(AllBits, true);
  auto [Min, Max] =
      std::minmax({Low * Other.Low, Low * Other.High, High * Other.Low, High * Other.High});
  return {Min, Max};
}

void Q7::vectorize::printInt(raw_ostream &OS, Int Number) {
  OS << APInt(128, {uint64_t(Number), uint64_t(Number >> 64)});
}

void ValueRange::print(raw_ostream &OS) const {
  unsigned Bits = getMinLaneBits();
  if (Bits < 128 && getFullRange(Bits, Low < 0).isWithin(*this)) {
    OS << (Low < 0 ? 'i' : 'u') << Bits;
    return;
  }
  OS << '[';
  printInt(OS, Low);
  OS << ", ";
  printInt(OS, High);
  OS << ']';
}
