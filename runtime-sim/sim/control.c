/* Branches, calls and loops, with the predictor. Each ends a block and enters the next. */
#include "runtime-sim/sim/clock.h"
#include "runtime-sim/sim/handlers.h"
#include "runtime-sim/sim/translate.h"
#include "runtime-sim/sim/windows.h"

#define INLINE __attribute__((always_inline)) static inline

__attribute__((noinline, preserve_most)) static void update_block_link(machine *m, block **link,
                                                                       uint32_t pc) {
  *link = get_block(m, pc);
}

INLINE block *follow_block_link(machine *m, block **link, uint32_t pc) {
  if (__builtin_expect((*link)->pc != pc, 0))
    update_block_link(m, link, pc);
  return *link;
}

INLINE step *enter_block(machine *m, block *done, block *next, q7_events events) {
  count_block(m, done, events);
  return next->steps;
}

INLINE step *take_jump(machine *m, block *done, uint32_t target, q7_events events) {
  block *next = follow_block_link(m, &done->target, target);
  return enter_block(m, done, next, events | Q7_TAKEN | next->on_arrival);
}

/* Only falling through to a loop's end takes its back edge. */
INLINE step *take_fall_through(machine *m, block *done, q7_events events) {
  uint32_t pc = done->end;
  if (pc == m->lend && m->lcount) {
    m->lcount--;
    pc = m->lbeg;
  }
  return enter_block(m, done, follow_block_link(m, &done->next, pc), events);
}

/* The history is a two-bit counter, whose upper bit predicts taken. */
INLINE step *execute_branch(machine *m, const step *op, bool is_taken, uint32_t target) {
  uint8_t *history = &op->site->history, before = *history;
  if (is_taken) {
    *history += before < 3;
    return take_jump(m, op->block, target, before < 2 ? Q7_MISPREDICTED : 0);
  }
  *history -= before > 0;
  return take_fall_through(m, op->block, before >= 2 ? Q7_MISPREDICTED : 0);
}

INLINE q7_events predict_indirect_target(const step *op, uint32_t target) {
  uint32_t predicted = op->site->last_target;
  op->site->last_target = target;
  return predicted == target ? 0 : Q7_MISPREDICTED;
}

INLINE step *execute_call(machine *m, const step *op, unsigned link, uint32_t target,
                          q7_events events) {
  m->registers.ar[link] = m->return_stack[m->return_depth++ % RETURN_STACK_SIZE] = op->block->end;
  return take_jump(m, op->block, target, events);
}

INLINE step *return_to_caller(machine *m, step *op, bool is_windowed) {
  uint32_t target = m->registers.ar[0];
  q7_events events = is_windowed ? leave_window(m, op) : 0;
  if (m->return_stack[--m->return_depth % RETURN_STACK_SIZE] != target)
    events |= Q7_MISPREDICTED;
  return take_jump(m, op->block, target, events);
}

INLINE step *start_loop(machine *m, const step *op, bool is_skipped) {
  block *done = op->block;
  m->lcount = R(0) - 1;
  m->lbeg = done->end;
  m->lend = IMM(1);
  return is_skipped ? take_jump(m, done, m->lend, 0)
                    : enter_block(m, done, follow_block_link(m, &done->next, done->end), 0);
}

#define OPPOSITES(OP, yes, no, condition, target)                                                  \
  OP(yes, execute_branch(m, op, condition, IMM(target)))                                           \
  OP(no, execute_branch(m, op, !(condition), IMM(target)))

#define OPERATIONS(OP)                                                                             \
  OPPOSITES(OP, BEQ, BNE, R(0) == R(1), 2)                                                         \
  OPPOSITES(OP, BLT, BGE, S(0) < S(1), 2)                                                          \
  OPPOSITES(OP, BLTU, BGEU, R(0) < R(1), 2)                                                        \
  OPPOSITES(OP, BANY, BNONE, R(0) & R(1), 2)                                                       \
  OPPOSITES(OP, BNALL, BALL, ~R(0) & R(1), 2)                                                      \
  OPPOSITES(OP, BBS, BBC, R(0) >> R(1) % 32 & 1, 2)                                                \
  OPPOSITES(OP, BBSI, BBCI, R(0) >> IMM(1) & 1, 2)                                                 \
  OPPOSITES(OP, BEQI, BNEI, R(0) == IMM(1), 2)                                                     \
  OPPOSITES(OP, BLTI, BGEI, S(0) < (int32_t)IMM(1), 2)                                             \
  OPPOSITES(OP, BLTUI, BGEUI, R(0) < IMM(1), 2)                                                    \
  OPPOSITES(OP, BEQZ, BNEZ, R(0) == 0, 1)                                                          \
  OPPOSITES(OP, BLTZ, BGEZ, S(0) < 0, 1)                                                           \
  OPPOSITES(OP, BT, BF, R(0), 1)                                                                   \
  OP(J, take_jump(m, op->block, IMM(0), 0))                                                        \
  OP(JX, take_jump(m, op->block, R(0), predict_indirect_target(op, R(0))))                         \
  OP(CALL0, execute_call(m, op, 0, IMM(0), 0))                                                     \
  OP(CALL8, execute_call(m, op, 8, IMM(0), 0))                                                     \
  OP(CALLX0, execute_call(m, op, 0, R(0), predict_indirect_target(op, R(0))))                      \
  OP(CALLX8, execute_call(m, op, 8, R(0), predict_indirect_target(op, R(0))))                      \
  OP(RET, return_to_caller(m, op, false))                                                          \
  OP(RETW, return_to_caller(m, op, true))                                                          \
  OP(LOOP, start_loop(m, op, false))                                                               \
  OP(LOOPNEZ, start_loop(m, op, R(0) == 0))                                                        \
  OP(LOOPGTZ, start_loop(m, op, S(0) <= 0))

#define DEFINE_EXIT(name, next)                                                                    \
  static HANDLER(run_##name) { GO_TO(next); }

OPERATIONS(DEFINE_EXIT)
handler_table control_handlers = {OPERATIONS(LIST_HANDLER)};

HANDLER(run_fall_through) {
  q7_events events = m->events;
  m->events = 0;
  GO_TO(take_fall_through(m, op->block, events));
}

int evaluate_branch_condition(machine *m, const step *op) {
#undef OPPOSITES
#define OPPOSITES(OP, yes, no, condition, target)                                                  \
  if (op->run == run_##yes || op->run == run_##no)                                                 \
    return (condition) != 0;
#define SKIP_OPERATION(name, next)
  OPERATIONS(SKIP_OPERATION)
  return -1;
}
