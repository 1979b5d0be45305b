#include "lib/tools/ld/link.h"

int main(int count, char **arguments) { return q7_run_linker(count, arguments); }
