/* Accesses to FCR and FSR that the optimizer cannot see from the calling file. */
#include <xtensa/tie/xt_ivpn.h>

void set_rounding_mode(int mode) { XT_WUR_FCR(mode); }
void clear_flags(void) { XT_WUR_FSR(0); }
int get_flags(void) { return XT_RUR_FSR() >> 7; }
