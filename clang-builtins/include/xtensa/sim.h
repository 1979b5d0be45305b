/* Requests to the simulator. The profile and the statistics count only while they are enabled and
   the mode is cycle accurate; CCOUNT always runs. Under --host these do nothing. */
#ifndef _XTENSA_SIM_H
#define _XTENSA_SIM_H

#include <xtensa/tie/xt_core.h>

#define XT_ISS_CYCLE_ACCURATE 0
#define XT_ISS_FUNCTIONAL 1

/* Q7_SIMCALL_PAUSE_PROFILE. Reason 1 is a disabled profile, and 2 the functional mode. */
__q7_inline void __q7_pause_profile(int __reason, int __is_paused) {
#ifndef __Q7_HOST__
  register int __a2 __asm__("a2") = 2030, __a3 __asm__("a3") = __reason,
                    __a4 __asm__("a4") = __is_paused;
  __asm__ __volatile__("simcall 0" : "+r"(__a2), "+r"(__a3) : "r"(__a4) : "memory");
#endif
}

__q7_inline void xt_iss_profile_enable(void) { __q7_pause_profile(1, 0); }
__q7_inline void xt_iss_profile_disable(void) { __q7_pause_profile(1, 1); }

__q7_inline int xt_iss_switch_mode(int __mode) {
  __q7_pause_profile(2, __mode == XT_ISS_FUNCTIONAL);
  return 0;
}

/* "enable" and "disable" switch the clients "all", "profile" and "summary" together. Reports are
   written at the end of the run, so "dump" has nothing to do, nor has a command to another client.
 */
__q7_inline int xt_iss_client_command(const char *__client, const char *__command) {
  int __disables = !__builtin_strcmp(__command, "disable");
  if ((__disables || !__builtin_strcmp(__command, "enable")) &&
      (!__builtin_strcmp(__client, "all") || !__builtin_strcmp(__client, "profile") ||
       !__builtin_strcmp(__client, "summary")))
    __q7_pause_profile(1, __disables);
  return 0;
}

__q7_inline void xt_iss_trace_level(unsigned __level) {}

/* Fails, as no client is there to answer. */
static __inline__ __attribute__((__unused__)) int xt_iss_simcall(int __request, ...) { return -1; }

__q7_inline unsigned long long xt_iss_cycle_count(void) { return XT_RSR_CCOUNT(); }

#endif
