/* Calls to the simulator. */
#include <xtensa/sim.h>
