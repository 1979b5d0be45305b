/* Enters the symbols that a script assigns and uses into symbol resolution. */
#include "lib/tools/ld/script.h"

#include <string.h>

/* A symbol in a branch of a conditional may be undefined, so it takes no archive member. */
static void reference_symbols(program *linked, const expression *node, bool is_conditional) {
  if (!node)
    return;
  if (node->kind == EXPR_SYMBOL) {
    symbol *named = intern_global_symbol(linked, node->name);
    named->is_retained = true;
    if (!is_conditional)
      require_symbol(linked, named);
  }
  for (size_t i = 0; i < 3; i++)
    reference_symbols(linked, node->operands[i], is_conditional || node->kind == EXPR_CONDITIONAL);
}

static bool activate_assignment(program *linked, statement *assignment, bool includes_provide) {
  if (strcmp(assignment->name, ".") == 0)
    return true;
  symbol *named = q7_find_name(&linked->symbols_by_name, assignment->name);
  if (assignment->is_provide &&
      !(includes_provide && named && named->is_known && named->definition.kind == Q7_UNDEFINED))
    return false;
  named = intern_global_symbol(linked, assignment->name);
  if (!named->is_scripted && (named->section || named->definition.kind == Q7_ABSOLUTE)) {
    named->overridden = Q7_NEW(symbol, 1);
    *named->overridden = *named;
  }
  /* A plain number has its value before the layout, which it may configure. */
  named->definition =
      (q7_symbol){.value = assignment->value->number, .kind = Q7_ABSOLUTE, .binding = STB_GLOBAL};
  named->file = NULL;
  named->section = NULL;
  named->is_scripted = true;
  return true;
}

static bool declare_statements(program *linked, statement_list list, bool includes_provide) {
  bool has_activated = false;
  Q7_FOR_EACH(item, list) {
    if (item->kind == STATEMENT_SECTION) {
      reference_symbols(linked, item->section->address, false);
      reference_symbols(linked, item->section->load_address, false);
      reference_symbols(linked, item->section->alignment, false);
      has_activated |= declare_statements(linked, item->section->body, includes_provide);
    } else if (item->kind == STATEMENT_ASSIGN && !item->is_active) {
      has_activated |= item->is_active = activate_assignment(linked, item, includes_provide);
    }
    if (item->is_active)
      reference_symbols(linked, item->value, false);
  }
  return has_activated;
}

bool declare_script_symbols(program *linked, bool includes_provide) {
  Q7_FOR_EACH(region, linked->script->regions) {
    reference_symbols(linked, (*region)->origin, false);
    reference_symbols(linked, (*region)->length, false);
  }
  return declare_statements(linked, linked->script->statements, includes_provide);
}
