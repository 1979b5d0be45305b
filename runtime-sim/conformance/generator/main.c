#include "lib/support/tool.h"
#include "runtime-sim/conformance/generator/generator.h"
#include <stdio.h>
#include <string.h>

static void run_generator(int argc, char **argv) {
  if (argc != 2)
    q7_report_fatal_error("expected one argument: cases, unrestricted-cases or probes");
  puts("/* Generated from the machine description. */");
  if (strcmp(argv[1], "probes") == 0)
    print_probes();
  else
    print_cases(strcmp(argv[1], "cases") == 0);
  if (fflush(stdout))
    q7_report_fatal_error("standard output: %m");
}

int main(int argc, char **argv) {
  return q7_run_tool("q7-kit-generator", run_generator, argc, argv);
}
