/* Scalar arithmetic, loads and stores. Operands are numbered in assembly order. */
#include "runtime-sim/sim/handlers.h"
#include "runtime-sim/sim/memory.h"

#define MIN_OF __builtin_elementwise_min
#define MAX_OF __builtin_elementwise_max
#define LOW_BITS(count) ((1U << (count)) - 1)

#define AT(type, address)                                                                          \
  (*(type *)(begin_access(m, op, address, sizeof(type), sizeof(type)), memory + (address)))
#define OFFSET(type)                                                                               \
  (*({                                                                                             \
    uint32_t address = R(1) + IMM(2);                                                              \
    &AT(type, address);                                                                            \
  }))

static inline uint32_t get_checked_divisor(machine *m, step *op) {
  if (!R(2)) {
    m->current = op;
    raise_fault(m, STATUS_OF(SIGFPE), "division by zero");
  }
  return R(2);
}

static inline unsigned count_flags(machine *m, const step *op, unsigned count) {
  const uint32_t *flags = m->registers.br, *first = REGISTER(1);
  unsigned set = 0;
  for (unsigned i = 0; i < count; i++)
    set += flags[(first - flags + i) % 16];
  return set;
}

/* Signed division is done in 64 bits, where INT_MIN / -1 does not trap. */
#define OPERATIONS(OP)                                                                             \
  OP(ADD, R(0) = R(1) + R(2))                                                                      \
  OP(ADDX2, R(0) = 2 * R(1) + R(2))                                                                \
  OP(ADDX4, R(0) = 4 * R(1) + R(2))                                                                \
  OP(ADDX8, R(0) = 8 * R(1) + R(2))                                                                \
  OP(SUB, R(0) = R(1) - R(2))                                                                      \
  OP(SUBX2, R(0) = 2 * R(1) - R(2))                                                                \
  OP(SUBX4, R(0) = 4 * R(1) - R(2))                                                                \
  OP(SUBX8, R(0) = 8 * R(1) - R(2))                                                                \
  OP(ADDI, R(0) = R(1) + IMM(2))                                                                   \
  OP(ADDMI, R(0) = R(1) + IMM(2))                                                                  \
  OP(AND, R(0) = R(1) & R(2))                                                                      \
  OP(OR, R(0) = R(1) | R(2))                                                                       \
  OP(XOR, R(0) = R(1) ^ R(2))                                                                      \
  OP(MIN, R(0) = MIN_OF(S(1), S(2)))                                                               \
  OP(MAX, R(0) = MAX_OF(S(1), S(2)))                                                               \
  OP(MINU, R(0) = MIN_OF(R(1), R(2)))                                                              \
  OP(MAXU, R(0) = MAX_OF(R(1), R(2)))                                                              \
  OP(SALT, R(0) = S(1) < S(2))                                                                     \
  OP(SALTU, R(0) = R(1) < R(2))                                                                    \
  OP(NEG, R(0) = -R(1))                                                                            \
  OP(ABS, R(0) = S(1) < 0 ? -R(1) : R(1))                                                          \
  OP(MOVI, R(0) = IMM(1))                                                                          \
  OP(CONST16, R(0) = R(0) << 16 | IMM(1))                                                          \
  OP(MOV_A, R(0) = R(1))                                                                           \
  OP(MOVEQZ, R(0) = select_value(S(2) == 0, R(1), R(0)))                                           \
  OP(MOVNEZ, R(0) = select_value(S(2) != 0, R(1), R(0)))                                           \
  OP(MOVLTZ, R(0) = select_value(S(2) < 0, R(1), R(0)))                                            \
  OP(MOVGEZ, R(0) = select_value(S(2) >= 0, R(1), R(0)))                                           \
  OP(MOVF, R(0) = select_value(!R(2), R(1), R(0)))                                                 \
  OP(MOVT, R(0) = select_value(R(2), R(1), R(0)))                                                  \
  OP(SEXT, R(0) = (int32_t)(R(1) << (31 - IMM(2))) >> (31 - IMM(2)))                               \
  OP(CLAMPS, R(0) = MAX_OF(MIN_OF(S(1), (1 << IMM(2)) - 1), -(1 << IMM(2))))                       \
  OP(NSA, R(0) = __builtin_clrsb(S(1)))                                                            \
  OP(NSAU, R(0) = __builtin_clzg(R(1), 32))                                                        \
  OP(MULL, R(0) = R(1) * R(2))                                                                     \
  OP(MULUH, R(0) = (uint64_t)R(1) * R(2) >> 32)                                                    \
  OP(MULSH, R(0) = (int64_t)S(1) * S(2) >> 32)                                                     \
  OP(MUL16U, R(0) = (R(1) & 0xffff) * (R(2) & 0xffff))                                             \
  OP(MUL16S, R(0) = (int16_t)R(1) * (int16_t)R(2))                                                 \
  OP(QUOS, R(0) = (int64_t)S(1) / (int32_t)get_checked_divisor(m, op))                             \
  OP(REMS, R(0) = (int64_t)S(1) % (int32_t)get_checked_divisor(m, op))                             \
  OP(QUOU, R(0) = R(1) / get_checked_divisor(m, op))                                               \
  OP(REMU, R(0) = R(1) % get_checked_divisor(m, op))                                               \
  OP(SLLI, R(0) = R(1) << IMM(2))                                                                  \
  OP(SRLI, R(0) = R(1) >> IMM(2))                                                                  \
  OP(SRAI, R(0) = S(1) >> IMM(2))                                                                  \
  OP(SLL, R(0) = (uint64_t)R(1) << 32 >> m->sar)                                                   \
  OP(SRL, R(0) = (uint64_t)R(1) >> m->sar)                                                         \
  OP(SRA, R(0) = (int64_t)S(1) >> m->sar)                                                          \
  OP(SRC, R(0) = ((uint64_t)R(1) << 32 | R(2)) >> m->sar)                                          \
  OP(SSR, m->sar = R(0) & 31)                                                                      \
  OP(SSL, m->sar = 32 - (R(0) & 31))                                                               \
  OP(SSA8L, m->sar = 8 * (R(0) & 3))                                                               \
  OP(SSA8B, m->sar = 32 - 8 * (R(0) & 3))                                                          \
  OP(SSAI, m->sar = IMM(0))                                                                        \
  OP(EXTUI, R(0) = R(1) >> IMM(2) & LOW_BITS(IMM(3)))                                              \
  OP(DEPBITS, R(1) ^= (R(1) ^ R(0) << IMM(2)) & LOW_BITS(IMM(3)) << IMM(2))                        \
  OP(ANDB, R(0) = R(1) & R(2))                                                                     \
  OP(ANDBC, R(0) = R(1) & !R(2))                                                                   \
  OP(ORB, R(0) = R(1) | R(2))                                                                      \
  OP(ORBC, R(0) = R(1) | !R(2))                                                                    \
  OP(XORB, R(0) = R(1) ^ R(2))                                                                     \
  OP(ANY4, R(0) = count_flags(m, op, 4) > 0)                                                       \
  OP(ANY8, R(0) = count_flags(m, op, 8) > 0)                                                       \
  OP(ALL4, R(0) = count_flags(m, op, 4) == 4)                                                      \
  OP(ALL8, R(0) = count_flags(m, op, 8) == 8)                                                      \
  OP(L8UI, R(0) = OFFSET(uint8_t))                                                                 \
  OP(L16UI, R(0) = OFFSET(uint16_t))                                                               \
  OP(L16SI, R(0) = OFFSET(int16_t))                                                                \
  OP(L32I, R(0) = OFFSET(uint32_t))                                                                \
  OP(L32AI, R(0) = OFFSET(uint32_t))                                                               \
  OP(L32R, R(0) = AT(uint32_t, IMM(1)))                                                            \
  OP(S8I, OFFSET(uint8_t) = R(0))                                                                  \
  OP(S16I, OFFSET(uint16_t) = R(0))                                                                \
  OP(S32I, OFFSET(uint32_t) = R(0))                                                                \
  OP(S32RI, OFFSET(uint32_t) = R(0))                                                               \
  OP(L32EX, R(0) = AT(uint32_t, R(1)); m->is_monitoring = true)                                    \
  OP(S32EX, uint32_t *word = &AT(uint32_t, R(1)), was = m->exclusive_succeeded;                    \
     if (m->is_monitoring) *word = R(0); m->exclusive_succeeded = m->is_monitoring;                \
     m->is_monitoring = false; R(0) = was)                                                         \
  OP(GETEX, uint32_t was = m->exclusive_succeeded; m->exclusive_succeeded = R(0) & 1; R(0) = was)  \
  OP(CLREX, m->is_monitoring = false)                                                              \
  OP(ESYNC) OP(RSYNC) OP(DSYNC) OP(EXCW) OP(MEMW) OP(EXTW)

/* Without a branch, as the host could not predict it. */
static inline uint32_t select_value(bool condition, uint32_t yes, uint32_t no) {
  return __builtin_unpredictable(condition) ? yes : no;
}

#define DEFINE_OPERATION(name, ...)                                                                \
  __attribute__((always_inline)) static inline void do_##name(                                     \
      [[maybe_unused]] machine *m, [[maybe_unused]] step *op, [[maybe_unused]] uint8_t *memory) {  \
    __VA_ARGS__;                                                                                   \
  }                                                                                                \
  DEFINE_HANDLER(name, do_##name(m, op, memory))

OPERATIONS(DEFINE_OPERATION)
handler_table scalar_handlers = {OPERATIONS(LIST_HANDLER)};

/* The jump to the next handler costs more than these do, so each two in a row share one. */
/* clang-format off */
#define COMMON(X, with)                                                                            \
  X(with, ADD) X(with, ADDI) X(with, ADDX2) X(with, ADDX4) X(with, SUB) X(with, AND)               \
  X(with, OR) X(with, XOR) X(with, MIN) X(with, MAX) X(with, MOVI) X(with, MOV_A)                  \
  X(with, SLLI) X(with, SRLI) X(with, SRAI) X(with, SRC) X(with, SSAI) X(with, EXTUI)              \
  X(with, MULL) X(with, L8UI) X(with, L16SI) X(with, L32I) X(with, S8I) X(with, S32I)
/* clang-format on */

/* A macro does not expand inside itself, so the inner list waits for a second scan. */
#define NOTHING
#define RESCAN(...) __VA_ARGS__
#define COMMON_AGAIN() COMMON
#define WITH_EACH(X, first) COMMON_AGAIN NOTHING()(X, first)
#define PAIRS(X) RESCAN(COMMON(WITH_EACH, X))

#define DEFINE_PAIR(first, second)                                                                 \
  static HANDLER(run_##first##_then_##second) {                                                    \
    do_##first(m, op, memory);                                                                     \
    do_##second(m, op + 1, memory);                                                                \
    GO_TO(op + 2);                                                                                 \
  }
#define LIST_PAIR(first, second) run_##first##_then_##second,
#define LIST_COMMON(unused, name) run_##name,

PAIRS(DEFINE_PAIR)

handler *find_fused_handler(handler *first, handler *second) {
  static handler *const common[] = {COMMON(LIST_COMMON, )}, *const pairs[] = {PAIRS(LIST_PAIR)};
  const size_t count = sizeof common / sizeof *common;
  for (size_t i = 0; i < count; i++)
    for (size_t j = 0; common[i] == first && j < count; j++)
      if (common[j] == second)
        return pairs[i * count + j];
  return NULL;
}
