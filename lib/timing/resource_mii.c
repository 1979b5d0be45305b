/* By Hall's theorem, a mix of formats holds the operations when every group of them finds as many
   slots as it has members. ResMII is the linear program over those conditions. */
#include "lib/timing/resource_mii.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_CLASSES = 32 };
static const double TOLERANCE = 1e-7;

/* Operations with the same allowed slots. */
typedef struct {
  q7_slot_set slots;
  unsigned count, multiplies, accesses;
} op_class;

/* The operations that fit only in some set of slots. No slots stands for the load/store units. */
typedef struct {
  op_class members;
  uint8_t capacity[Q7_MAX_FORMATS];
} group;

struct q7_slot_requirements {
  q7_format_set formats;
  double bound, share[Q7_MAX_FORMATS]; /* bundles of each format at the bound */
  const group *tightest[2];
  unsigned group_count;
  group *groups;
};

static void merge_class(op_class *into, const op_class *from) {
  into->slots |= from->slots;
  into->count += from->count;
  into->multiplies += from->multiplies;
  into->accesses += from->accesses;
}

/* Past the limit, an operation joins the class most like it, which can only lower the bound. */
static unsigned classify_operations(const q7_rules *rules, const q7_opcode *opcodes, unsigned count,
                                    op_class *classes) {
  unsigned total = 0;
  for (unsigned i = 0; i < count; i++) {
    const q7_instruction *desc = &q7_instructions[opcodes[i]];
    bool multiplies = desc->operand_count && desc->operands[0].file == Q7_FILE_WVEC;
    op_class one = {q7_get_allowed_slots(rules, opcodes[i]), 1, multiplies, desc->memory_units > 0};
    unsigned nearest = 0;
    for (unsigned c = 1; c < total; c++)
      if (__builtin_popcountll(classes[c].slots ^ one.slots) <
          __builtin_popcountll(classes[nearest].slots ^ one.slots))
        nearest = c;
    if (total == 0 || (classes[nearest].slots != one.slots && total < MAX_CLASSES))
      classes[total++] = one;
    else
      merge_class(&classes[nearest], &one);
  }
  return total;
}

static group *add_group(q7_slot_requirements *requirements, op_class members) {
  unsigned count = requirements->group_count++;
  if (!(count & (count - 1))) {
    group *grown = reallocarray(requirements->groups, 2 * count + 1, sizeof *grown);
    if (!grown)
      abort();
    requirements->groups = grown;
  }
  requirements->groups[count].members = members;
  return &requirements->groups[count];
}

/* Visits each union of classes that holds all the classes it could. Those from `undecided` up are
   settled: each is among the members or in the set `left_out`. */
static void add_groups(q7_slot_requirements *requirements, const op_class *classes,
                       unsigned undecided, op_class members, unsigned left_out) {
  if (undecided--) {
    if (classes[undecided].slots & ~members.slots)
      add_groups(requirements, classes, undecided, members, left_out | 1U << undecided);
    merge_class(&members, &classes[undecided]);
    for (unsigned rest = left_out; rest; rest &= rest - 1)
      if (!(classes[__builtin_ctz(rest)].slots & ~members.slots))
        return;
    add_groups(requirements, classes, undecided, members, left_out);
  } else if (members.count) {
    group *added = add_group(requirements, members);
    for (unsigned f = 0; f < q7_format_count; f++)
      added->capacity[f] = requirements->formats >> f & 1
                               ? __builtin_popcount(q7_get_slot_positions(members.slots, f))
                               : 0;
  }
}

/* The simplex method on the dual, which has a row per format and a column per group. */
static void solve_linear_program(q7_slot_requirements *requirements) {
  double inverse[Q7_MAX_FORMATS][Q7_MAX_FORMATS] = {0}, level[Q7_MAX_FORMATS],
         *price = requirements->share;
  const group *basis[Q7_MAX_FORMATS] = {0};
  for (unsigned f = 0; f < q7_format_count; f++) {
    inverse[f][f] = 1;
    level[f] = 1;
  }
  for (int step = 0; step < 500; step++) {
    const group *entering = NULL;
    double gain = TOLERANCE, column[Q7_MAX_FORMATS] = {0};
    int slack = -1, leaving = -1;
    for (unsigned g = 0; g < requirements->group_count; g++) {
      double reduced = requirements->groups[g].members.count;
      for (unsigned f = 0; f < q7_format_count; f++)
        reduced -= price[f] * requirements->groups[g].capacity[f];
      if (reduced > gain)
        gain = reduced, entering = &requirements->groups[g];
    }
    for (unsigned f = 0; f < q7_format_count; f++)
      if (-price[f] > gain)
        gain = -price[f], entering = NULL, slack = (int)f;
    if (!entering && slack < 0)
      break;

    for (int row = 0; row < (int)q7_format_count; row++) {
      for (unsigned f = 0; f < q7_format_count; f++)
        column[row] += inverse[row][f] * (entering ? entering->capacity[f] : (int)f == slack);
      if (column[row] > TOLERANCE &&
          (leaving < 0 || level[row] / column[row] < level[leaving] / column[leaving] - TOLERANCE))
        leaving = row;
    }
    if (leaving < 0)
      break;
    level[leaving] /= column[leaving];
    for (unsigned f = 0; f < q7_format_count; f++) {
      inverse[leaving][f] /= column[leaving];
      price[f] += gain * inverse[leaving][f];
    }
    for (int row = 0; row < (int)q7_format_count; row++) {
      if (row == leaving)
        continue;
      level[row] -= column[row] * level[leaving];
      for (unsigned f = 0; f < q7_format_count; f++)
        inverse[row][f] -= column[row] * inverse[leaving][f];
    }
    basis[leaving] = entering;
    requirements->bound += gain * level[leaving];
  }

  double weight[2] = {TOLERANCE, TOLERANCE};
  for (int row = 0; row < (int)q7_format_count; row++) {
    double own = basis[row] ? level[row] * basis[row]->members.count : 0;
    int lighter = weight[1] < weight[0];
    if (own > weight[lighter])
      weight[lighter] = own, requirements->tightest[lighter] = basis[row];
  }
}

q7_slot_requirements *q7_create_slot_requirements(const q7_rules *rules, const q7_opcode *opcodes,
                                                  unsigned count) {
  op_class classes[MAX_CLASSES];
  unsigned total = classify_operations(rules, opcodes, count, classes);
  q7_slot_requirements *requirements = malloc(sizeof *requirements);
  if (!requirements)
    abort();
  *requirements = (q7_slot_requirements){.formats = rules->formats};
  add_groups(requirements, classes, total, (op_class){0}, 0);

  group *units = add_group(requirements, (op_class){0});
  for (unsigned i = 0; i < count; i++)
    units->members.count += q7_instructions[opcodes[i]].memory_units;
  for (unsigned f = 0; f < q7_format_count; f++)
    units->capacity[f] = requirements->formats >> f & 1 ? Q7_MEMORY_UNITS : 0;
  solve_linear_program(requirements);
  return requirements;
}

void q7_free_slot_requirements(q7_slot_requirements *requirements) {
  free(requirements->groups);
  free(requirements);
}

static void describe_group(const group *tight, FILE *text) {
  const op_class *members = &tight->members;
  bool is_one = members->count == 1;
  if (!members->slots) {
    fprintf(text, "%u uses of the %d load/store units", members->count, Q7_MEMORY_UNITS);
    return;
  }
  fprintf(text, "%u %s%s", members->count,
          members->multiplies == members->count ? "MAC"
          : members->accesses == members->count ? "memory operation"
                                                : "operation",
          is_one ? "" : "s");

  unsigned positions = 0, formats = 0, wide = 0;
  int max_capacity = 0;
  for (unsigned f = 0; f < q7_format_count; f++)
    if (q7_formats[f].bytes == Q7_MAX_BYTES) {
      wide++;
      max_capacity = tight->capacity[f] > max_capacity ? tight->capacity[f] : max_capacity;
      positions |= q7_get_slot_positions(members->slots, f);
      formats |= (unsigned)(tight->capacity[f] > 0) << f;
    }
  bool names_formats = 2 * (unsigned)__builtin_popcount(formats) <= wide;
  if (!names_formats && (max_capacity < __builtin_popcount(positions) || max_capacity >= 4)) {
    fprintf(text, ", at most %d a bundle", max_capacity);
    return;
  }
  fputs(positions ? ", only in" : ", only in short formats", text);
  unsigned list = names_formats ? formats : positions;
  if (!names_formats)
    fputs(list & (list - 1) ? " slots" : " slot", text);
  for (const char *separator = " "; list;
       list &= list - 1, separator = list & (list - 1) ? ", " : " and ")
    if (names_formats)
      fprintf(text, "%s%s", separator, q7_formats[__builtin_ctz(list)].name);
    else
      fprintf(text, "%s%d", separator, __builtin_ctz(list));
}

q7_mii q7_compute_resource_mii(const q7_slot_requirements *requirements) {
  q7_mii bound = {0};
  double scaled;
  do {
    scaled = requirements->bound * ++bound.denominator;
    bound.numerator = (unsigned)(scaled + 1e-4);
  } while (scaled - bound.numerator > 1e-4 && bound.denominator < 120);

  FILE *text = fmemopen(bound.reason, sizeof bound.reason - 1, "w");
  for (int i = 0; i < 2 && requirements->tightest[i]; i++) {
    fputs(i ? ", with " : "", text);
    describe_group(requirements->tightest[i], text);
  }
  fclose(text);
  return bound;
}

/* Missing slots count far more than a shortage of spare ones, which only narrows the choices. */
static double compute_slot_shortage(const q7_slot_requirements *requirements, const int *mix,
                                    bool *fits) {
  double total = 0;
  *fits = true;
  for (unsigned g = 0; g < requirements->group_count; g++) {
    int spare = -(int)requirements->groups[g].members.count;
    for (unsigned f = 0; f < q7_format_count; f++)
      spare += mix[f] * requirements->groups[g].capacity[f];
    total += spare < 0 ? -100.0 * spare : 1.0 / (2 + spare);
    *fits &= spare >= 0;
  }
  return total;
}

bool q7_choose_formats(const q7_slot_requirements *requirements, unsigned count, unsigned seed,
                       q7_format_id *formats) {
  int mix[Q7_MAX_FORMATS] = {0};
  unsigned filled = 0;
  for (unsigned f = 0; f < q7_format_count; f++)
    while (mix[f] + 1 <= requirements->share[f] + TOLERANCE && filled < count) {
      mix[f]++;
      formats[filled++] = f;
    }
  for (int widest = 31 - __builtin_clz(requirements->formats); filled < count; mix[widest]++)
    formats[filled++] = widest;

  bool fits;
  double best = compute_slot_shortage(requirements, mix, &fits);
  for (unsigned step = 0; step < 3000 && (!fits || step < 40); step++) {
    unsigned bundle = (unsigned)rand_r(&seed) % count;
    q7_format_id old = formats[bundle], new = rand_r(&seed) % q7_format_count;
    if (!(requirements->formats >> new & 1))
      continue;
    mix[old]--, mix[new]++;
    bool would_fit;
    double changed = compute_slot_shortage(requirements, mix, &would_fit);
    /* While nothing fits, accept equal and occasionally worse mixes. */
    double allowance = fits ? 0 : rand_r(&seed) % 16 ? 50 : 250;
    if (changed <= best + allowance && would_fit >= fits)
      best = changed, fits = would_fit, formats[bundle] = new;
    else
      mix[old]++, mix[new]--;
  }
  return fits;
}
