#include <xtensa/tie/xt_ivpn.h>

xb_vecNx48 add_where(xb_vecNx48 sum, xb_vecNx16 term, vboolN where) {
  return sum + IVP_MOVNX16T(term, 0, where);
}
