// The parts of the C++ standard library that are compiled into libstdc++.a, and RTTI.
// <ostream> needs _BitInt.
// RUN: %same_as_host "-O1 -frtti -std=c++17"

#include <charconv>
#include <cstdlib>
#include <cxxabi.h>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <memory_resource>
#include <mutex>
#include <sstream>
#include <stdexcept>
#include <system_error>
#include <typeinfo>
#include <vector>

struct Source {
  virtual ~Source() = default;
};
struct Sink {
  virtual ~Sink() = default;
};
struct Filter : Source, Sink {};

static void checkStreams() {
  std::ofstream("numbers.txt") << std::hex << 255 << ' ' << std::setprecision(9) << 1.0 / 3
                               << "\nsecond line\n";
  std::ifstream File("numbers.txt");
  int Integer = 0;
  double Real = 0;
  std::string Line;
  std::getline(File >> std::hex >> Integer >> Real >> std::ws, Line);
  std::ostringstream Text;
  Text << std::setw(6) << std::setfill('*') << Integer << ' ' << std::scientific << Real << ' '
       << std::quoted(Line) << ' ' << std::boolalpha << std::ifstream("missing").fail() << ' '
       << -(1LL << 40);
  std::cout << Text.str() << '\n';
}

static void checkUtilities() {
  char Text[32] = {};
  double Value = 0;
  std::from_chars(Text, std::to_chars(Text, Text + 31, 0.1 + 0.2).ptr, Value);
  std::cout << Text << ' ' << (Value == 0.1 + 0.2) << '\n';

  std::pmr::monotonic_buffer_resource Arena;
  std::pmr::vector<int> Values(100, 7, &Arena);
  static std::once_flag Flag;
  for (int Attempt = 0; Attempt < 2; ++Attempt)
    std::call_once(Flag, [&] { ++Values.back(); });
  std::cout << Values.back() << ' ' << std::runtime_error("text").what() << ' '
            << std::make_error_code(std::errc::invalid_argument).message() << '\n';
}

static __attribute__((noinline)) void checkRtti(Source &Object) {
  char *Name = abi::__cxa_demangle(typeid(Object).name(), nullptr, nullptr, nullptr);
  std::cout << Name << ' ' << (dynamic_cast<Sink *>(&Object) != nullptr) << '\n';
  std::free(Name);
}

int main() {
  checkStreams();
  checkUtilities();
  Source Base;
  Filter Derived;
  checkRtti(Base);
  checkRtti(Derived);
}
