#include "lib/tools/objdump/dump.h"

int main(int count, char **arguments) { return q7_run_objdump(count, arguments); }
