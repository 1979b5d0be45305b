// Closed integer intervals, with the interval arithmetic that bounds the value of an expression.

#ifndef Q7_LLVM_TARGET_VECTORIZE_MODEL_VALUERANGE_H
#define Q7_LLVM_TARGET_VECTORIZE_MODEL_VALUERANGE_H

#include <algorithm>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace llvm::Q7::vectorize {

using Int = __int128;

constexpr Int getPowerOfTwo(unsigned Exponent) { return Int(1) << Exponent; }
constexpr Int getMagnitude(Int Number) { return Number < 0 ? -Number : Number; }
constexpr bool isPowerOfTwo(Int Number) { return Number > 0 && !(Number & (Number - 1)); }
/// The number of significant bits in Number, excluding the sign bit.
unsigned getBitLength(Int Number);
void printInt(raw_ostream &OS, Int Number);

/// The demanded bit count that requests the exact value.
constexpr unsigned AllBits = 100;

/// The interval [Low, High]. `|` is the convex hull and `&` the intersection.
struct ValueRange {
  Int Low, High;

  static ValueRange getFullRange(unsigned Bits, bool Signed) {
    return Signed ? ValueRange{-getPowerOfTwo(Bits - 1), getPowerOfTwo(Bits - 1) - 1}
                  : ValueRange{0, getPowerOfTwo(Bits) - 1};
  }
  bool isWithin(ValueRange Other) const { return Low >= Other.Low && High <= Other.High; }
  bool fitsInBits(unsigned Bits, bool Signed) const { return isWithin(getFullRange(Bits, Signed)); }
  bool fitsInBits(unsigned Bits) const { return fitsInBits(Bits, Low < 0); }
  /// The narrowest of 8, 16, 32, 64 and 128 bits that holds every value.
  unsigned getMinLaneBits() const;
  Int getMaxMagnitude() const { return std::max(getMagnitude(Low), getMagnitude(High)); }

  ValueRange operator|(ValueRange Other) const {
    return {std::min(Low, Other.Low), std::max(High, Other.High)};
  }
  ValueRange operator&(ValueRange Other) const {
    return {std::max(Low, Other.Low), std::min(High, Other.High)};
  }
  ValueRange operator+(ValueRange Other) const { return {Low + Other.Low, High + Other.High}; }
  ValueRange operator-() const { return {-High, -Low}; }
  ValueRange operator*(ValueRange Other) const;

  /// Prints the full range of a lane type as `i16` or `u8`, and any other as `[Low, High]`.
  void print(raw_ostream &OS) const;
};

} // namespace llvm::Q7::vectorize

#endif
