/* Runs the kit. With KIT_NO_STDIO the report stays in kit_report, for a debugger to read. Otherwise
   it goes to standard output, and an argument selects the checks whose name starts with it. */
#include "kit.h"

char kit_report[KIT_REPORT_BYTES];

#ifdef KIT_NO_STDIO
int main(void) { return kit_run_checks(kit_report, sizeof kit_report, "") != 0; }
#else
#include <stdio.h>

int main(int argc, char **argv) {
  int mismatch_count = kit_run_checks(kit_report, sizeof kit_report, argc > 1 ? argv[1] : "");
  fputs(kit_report, stdout);
  return mismatch_count != 0;
}
#endif
