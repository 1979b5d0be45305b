// <regex>, <format>, <print>, wide streams and locales, whose templates take long to compile.
// REQUIRES: long
// RUN: q7-clang++ -std=c++23 -Os %s -o %t && %sim %t | FileCheck %s

#include <filesystem>
#include <format>
#include <iostream>
#include <print>
#include <regex>
#include <sstream>

int main() {
  std::cmatch Match;
  std::regex_search("tile 64x48", Match, std::regex(R"((\d+)x([[:digit:]]+))"));
  // CHECK: 64 by 48
  std::cout << Match[1] << " by " << Match[2] << '\n';
  // CHECK-NEXT: 0x00ff|1.50|__ab|0.1
  std::println(std::cout, "{}", std::format("{:#06x}|{:.2f}|{:_>4}|{}", 255, 1.5, "ab", 0.1F));
  std::wostringstream Wide;
  Wide << L"w" << 12;
  // CHECK-NEXT: true C .pgm
  std::println("{} {} {}", Wide.str() == L"w12", std::locale("C").name(),
               std::filesystem::path("images/edges.pgm").extension().string());
}
