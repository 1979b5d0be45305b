/* The configuration, and the functions that go with it. */
#include <xtensa/config/core-isa.h>
#include <xtensa/hal.h>
