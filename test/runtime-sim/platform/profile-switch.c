// xt_iss_* keep code out of the profile and the statistics, while CCOUNT runs on.
// RUN: %clang -O2 %s -o %t
// RUN: %sim --mem-model --profile --profile=%t.profile --stats=%t.json %t 2>%t.table
// RUN: FileCheck %s --implicit-check-not=excluded < %t.table
// RUN: cat %t.json %t.profile | FileCheck %s --check-prefix=TOTALS
// RUN: %clang --host -O2 %s -o %t.host && %t.host
// CHECK-DAG: included_first
// CHECK-DAG: included_second
// CHECK-DAG: included_third
// TOTALS: "cycles": [[#CYCLES:]],
// TOTALS: "bundles": [[#BUNDLES:]],
// TOTALS: summary: [[#CYCLES]] [[#BUNDLES]]
#include <xtensa/sim.h>

static volatile int counter;
#define DEFINE_WORK(name)                                                                          \
  __attribute__((noinline)) static void name(void) {                                               \
    for (int i = 0; i < 1000; i++)                                                                 \
      counter++;                                                                                   \
  }
DEFINE_WORK(excluded)
DEFINE_WORK(included_first)
DEFINE_WORK(included_second)
DEFINE_WORK(included_third)

int main(void) {
  xt_iss_profile_disable();
  unsigned start = XT_RSR_CCOUNT();
  excluded();
  unsigned elapsed = XT_RSR_CCOUNT() - start;
  xt_iss_profile_enable();
  xt_iss_client_command("stackuse", "disable");
  included_first();
  xt_iss_switch_mode(XT_ISS_FUNCTIONAL);
  xt_iss_client_command("profile", "enable");
  excluded();
  xt_iss_switch_mode(XT_ISS_CYCLE_ACCURATE);
  included_second();
  xt_iss_client_command("all", "disable");
  excluded();
  xt_iss_client_command("summary", "enable");
  xt_iss_client_command("all", "dump");
  included_third();
  xt_iss_profile_disable();
  excluded();
  return !elapsed;
}
