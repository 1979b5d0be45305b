/* The scalar instructions are all in one header. */
#include <xtensa/tie/xt_core.h>
