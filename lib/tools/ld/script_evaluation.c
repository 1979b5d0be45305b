/* Evaluates script expressions, with GNU ld's rules for numbers and section-relative values. */
#include "lib/tools/ld/script.h"

const output_section absolute_section = {.name = "*ABS*", .index = SHN_ABS};

uint64_t round_up(uint64_t value, uint64_t multiple) {
  return multiple > 1 ? (value + multiple - 1) / multiple * multiple : value;
}

static uint64_t get_absolute(script_value value) {
  return value.offset + (value.base ? value.base->address : 0);
}

static script_value make_relative(uint64_t address, const output_section *base) {
  return (script_value){address - base->address, base};
}

/* Outside an output section, a number is an absolute address. */
static script_value make_constant(const evaluation *context, uint64_t number) {
  return (script_value){number, context->section == &absolute_section ? &absolute_section : NULL};
}

static script_value evaluate_symbol(const evaluation *context, const expression *node) {
  const symbol *named = q7_find_name(&context->linked->symbols_by_name, node->name);
  if (named && named->overridden && named->assigned_pass != context->linked->layout_pass)
    named = named->overridden;
  if (!named || !is_in_program(named)) {
    if (context->is_final)
      report_script_error(node->position, "undefined symbol '%s' in an expression", node->name);
    return make_constant(context, 0);
  }
  const output_section *base = named->section ? named->section->output : named->base;
  return base && base != &absolute_section ? make_relative(get_symbol_address(named), base)
                                           : make_constant(context, get_symbol_address(named));
}

static script_value evaluate_name(const evaluation *context, const expression *node) {
  program *linked = context->linked;
  if (node->kind == EXPR_DEFINED) {
    const symbol *named = q7_find_name(&linked->symbols_by_name, node->name);
    return (script_value){.offset = named && named->definition.kind != Q7_UNDEFINED &&
                                    (!named->is_scripted || named->overridden ||
                                     named->assigned_pass == linked->layout_pass)};
  }
  if (node->kind == EXPR_ORIGIN || node->kind == EXPR_LENGTH) {
    const script_region *region =
        resolve_region(q7_find_name(&linked->script->regions_by_name, node->name));
    if (!region)
      report_script_error(node->position, "memory region '%s' is not defined", node->name);
    return node->kind == EXPR_ORIGIN ? make_relative(region->usage.origin, context->section)
                                     : (script_value){region->usage.length, NULL};
  }
  const output_section *output = find_output_section(linked, node->name);
  if (!output)
    report_script_error(node->position, "section '%s' is not defined", node->name);
  if (node->kind == EXPR_ADDR)
    return (script_value){0, output};
  if (node->kind == EXPR_LOADADDR)
    return (script_value){output->load_address, &absolute_section};
  return (script_value){node->kind == EXPR_SIZEOF ? output->size : output->alignment, NULL};
}

static script_value evaluate_unary(const evaluation *context, const expression *node) {
  script_value value = evaluate_expression(context, node->operands[0]);
  switch (node->kind) {
  case EXPR_NEGATE:
    return (script_value){-value.offset, value.base};
  case EXPR_COMPLEMENT:
    return (script_value){~value.offset, value.base};
  case EXPR_NOT:
    return (script_value){!value.offset, value.base};
  case EXPR_ABSOLUTE:
    return (script_value){get_absolute(value), &absolute_section};
  case EXPR_LOG2CEIL:
    return make_constant(
        context, get_absolute(value) > 1 ? 64 - __builtin_clzll(get_absolute(value) - 1) : 0);
  case EXPR_ALIGN_DOT:
    return make_relative(round_up(context->dot, get_absolute(value)), context->section);
  default:
    if (context->is_final && !value.offset)
      report_script_error(node->position, "assertion failed: %s", node->name);
    return value;
  }
}

static uint64_t apply_operator(expression_kind kind, uint64_t left, uint64_t right) {
  int64_t dividend = (int64_t)left, divisor = (int64_t)right;
  switch (kind) {
  case EXPR_ALIGN:
    return round_up(left, right);
  case EXPR_MAX:
    return left > right ? left : right;
  case EXPR_MIN:
    return left < right ? left : right;
  case EXPR_MULTIPLY:
    return left * right;
  case EXPR_DIVIDE:
    return divisor == -1 ? -left : (uint64_t)(divisor ? dividend / divisor : 0);
  case EXPR_REMAINDER:
    return divisor && divisor != -1 ? dividend % divisor : 0;
  case EXPR_ADD:
    return left + right;
  case EXPR_SUBTRACT:
    return left - right;
  case EXPR_SHIFT_LEFT:
    return right < 64 ? left << right : 0;
  case EXPR_SHIFT_RIGHT:
    return right < 64 ? left >> right : 0;
  case EXPR_AND:
    return left & right;
  case EXPR_XOR:
    return left ^ right;
  case EXPR_OR:
    return left | right;
  case EXPR_LESS:
    return left < right;
  case EXPR_LESS_EQUAL:
    return left <= right;
  case EXPR_GREATER:
    return left > right;
  case EXPR_GREATER_EQUAL:
    return left >= right;
  case EXPR_EQUAL:
    return left == right;
  case EXPR_NOT_EQUAL:
    return left != right;
  case EXPR_LOGICAL_AND:
    return left && right;
  default:
    return left || right;
  }
}

static script_value evaluate_binary(const evaluation *context, const expression *node) {
  script_value left = evaluate_expression(context, node->operands[0]),
               right = evaluate_expression(context, node->operands[1]);
  if (left.base && right.base && left.base != right.base) {
    left = (script_value){get_absolute(left), &absolute_section};
    right = (script_value){get_absolute(right), &absolute_section};
  }
  if (context->is_final && !right.offset &&
      (node->kind == EXPR_DIVIDE || node->kind == EXPR_REMAINDER))
    report_script_error(node->position, "division by zero");
  uint64_t result = apply_operator(node->kind, left.offset, right.offset);
  if (node->kind >= EXPR_LESS)
    return (script_value){result, NULL};
  if (node->kind >= EXPR_MULTIPLY && left.base == right.base)
    return make_constant(context, result);
  return (script_value){result, left.base ?: right.base};
}

script_value evaluate_expression(const evaluation *context, const expression *node) {
  switch (node->kind) {
  case EXPR_NUMBER:
    return make_constant(context, node->number);
  case EXPR_SYMBOL:
    return evaluate_symbol(context, node);
  case EXPR_DOT:
    return make_relative(context->dot, context->section);
  case EXPR_CONDITIONAL:
    return evaluate_expression(
        context, node->operands[evaluate_expression(context, node->operands[0]).offset ? 1 : 2]);
  default:
    return node->kind < EXPR_NEGATE  ? evaluate_name(context, node)
           : node->kind < EXPR_ALIGN ? evaluate_unary(context, node)
                                     : evaluate_binary(context, node);
  }
}

uint64_t evaluate_address(const evaluation *context, const expression *node) {
  return get_absolute(evaluate_expression(context, node));
}
