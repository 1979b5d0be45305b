// C++17: construction and destruction, virtual calls, new, and the standard containers.
// RUN: %same_as_host -O0 -O2
// The program takes nothing of the library's streams, wide strings or RTTI.
// RUN: llvm-nm --demangle %t/program | not grep -E 'ios_base|to_wstring|wcstod|__dynamic_cast'

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

struct Noisy {
  const char *Name;
  explicit Noisy(const char *Name) noexcept : Name(Name) { std::printf("make %s\n", Name); }
  Noisy(const Noisy &Other) : Name(Other.Name) { std::printf("copy %s\n", Name); }
  ~Noisy() { std::printf("drop %s\n", Name); }
};

static Noisy Global("global");

struct Shape {
  virtual ~Shape() = default;
  virtual std::pair<int, long long> measure(int Scale) const = 0;
};
struct Named {
  std::string Name = "a name that is too long to be stored in place";
  virtual Noisy tag() const { return Noisy(Name.c_str() + 40); }
};
struct alignas(64) Square final : virtual Named, Shape {
  int Side;
  explicit Square(int Side) : Side(Side) {}
  std::pair<int, long long> measure(int Scale) const override {
    return {4 * Side, 1LL * Side * Side << Scale};
  }
};

static __attribute__((noinline)) Noisy pass(int, Noisy Value) { return Value; } // NOLINT

int main() {
  static Noisy Local("local");
  pass(1, Global);
  std::shared_ptr<Square> Made(new Square(7));
  std::weak_ptr<Shape> Weak = Made;
  auto Measure = &Shape::measure;
  auto [Perimeter, Area] = (*Weak.lock().*Measure)(33);
  std::printf("%d %lld %d\n", Perimeter, Area, int(reinterpret_cast<uintptr_t>(Made.get()) % 64));
  static_cast<Named &>(*Made).tag();
  Made.reset();
  std::printf("%d\n", Weak.expired());

  std::vector<int> Numbers(200);
  std::iota(Numbers.begin(), Numbers.end(), 0);
  std::function<int(int)> Scramble = [Prime = 7919](int N) { return N * Prime % 101; };
  std::transform(Numbers.begin(), Numbers.end(), Numbers.begin(), Scramble);
  std::sort(Numbers.begin(), Numbers.end());
  std::map<std::string, int> ByText;
  std::unordered_map<std::string, int> Hashed;
  for (int N : Numbers)
    ++ByText["n" + std::to_string(N % 12)], Hashed[std::to_string(N)] += N;
  for (const auto &[Text, Count] : ByText)
    std::printf("%s=%d ", Text.c_str(), Count);

  std::array<float, 3> Reals{2.5F, std::stof("-1.25"), std::sqrt(16.0F)};
  std::optional<int> Found = Hashed.at("77");
  std::printf("%zu %d %g %d\n", Hashed.size(), *Found,
              *std::min_element(Reals.begin(), Reals.end()),
              std::clamp(std::stoi("40000"), 0, int(std::numeric_limits<short>::max())));
}
