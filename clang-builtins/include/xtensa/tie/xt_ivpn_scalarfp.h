/* The instructions of the vector unit are all in one header. */
#include <xtensa/tie/xt_ivpn.h>
