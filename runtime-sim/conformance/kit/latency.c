/* Measures stalls with CCOUNT. Each probe of probes.def is two assembly sequences of equal length,
   of which only the first has the hazard; the stall is the difference of their cycles. */
#include "kit.h"
#include <xtensa/tie/xt_ivpn.h>

enum { TRIAL_COUNT = 3, WARM_UP_COUNT = 3 };

/* A sequence finds `memory` in a2, `is_measured` in a3, zero in a4 and a5, and 1 in a7. */
typedef int timed_function(void *memory, int is_measured, int a4, int a5, int a6, int a7);

#define DEFINE_FUNCTION(name, body)                                                                \
  __asm__(".pushsection " KIT_TEXT_SECTION ",\"ax\",@progbits\n.balign 32\n" #name                 \
          ":\n.begin no-transform\nentry a1, 32\n" body "\nretw\n.end no-transform\n.popsection");
/* The nops let the arguments and the setup leave the pipeline. */
#define DEFINE_TIMED_FUNCTION(name, setup, sequence)                                               \
  timed_function name;                                                                             \
  DEFINE_FUNCTION(name, setup "\n.rept 6\nnop.n\n.endr\nrsr.ccount a6\n" sequence                  \
                              "\nrsr.ccount a2\nsub a2, a2, a6")

/* Zero is in range for shift amounts, offsets and masks. */
void kit_clear_registers(void);
DEFINE_FUNCTION(kit_clear_registers,
                ".irp n, 0, 1, 2, 3, 4, 5, 6, 7\nivp_xor2nx8 v\\n, v\\n, v\\n\n"
                "ivp_xorb vb\\n, vb\\n, vb\\n\n.endr")

#define PROBE(index, subject, detail, expected, setup, sequence, baseline)                         \
  DEFINE_TIMED_FUNCTION(kit_sequence_##index, setup, sequence)                                     \
  DEFINE_TIMED_FUNCTION(kit_baseline_##index, setup, baseline)
#include "probes.def"
#undef PROBE

#define PROBE(index, subject, detail, expected, setup, sequence, baseline)                         \
  {subject, detail, expected, kit_sequence_##index, kit_baseline_##index},
static const struct probe {
  const char *subject, *detail;
  int expected_stalls;
  timed_function *sequence, *baseline;
} probes[] = {
#include "probes.def"
    {NULL, NULL, 0, NULL, NULL}};

/* The warm-up fills the instruction cache and trains the predictor. The minimum over the trials
   discards interrupts. */
static int measure_cycles(timed_function *run) {
  int minimum = INT32_MAX;
  for (int trial = 0; trial < TRIAL_COUNT; trial++) {
    int cycles = 0;
    for (int call = 0; call <= WARM_UP_COUNT; call++) {
      kit_clear_registers();
      cycles = run(kit_memory, call == WARM_UP_COUNT, 0, 0, 0, 1);
    }
    minimum = cycles < minimum ? cycles : minimum;
  }
  return minimum;
}

void kit_check_latencies(void) {
  for (const struct probe *probe = probes; probe->subject; probe++) {
    if (!kit_begin_check("stalls", probe->subject))
      continue;
    kit_append_word(probe->detail);
    int stalls = measure_cycles(probe->sequence) - measure_cycles(probe->baseline);
    kit_append_number(probe->expected_stalls);
    kit_append_number(stalls);
    kit_end_check(stalls == probe->expected_stalls);
  }
}
