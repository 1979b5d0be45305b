/* Parses the expressions and assignments of a linker script. */
#include "lib/tools/ld/script.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* Bounds the recursion of the parser and of the evaluator. */
enum { MAX_NODES = 2000 };

typedef struct {
  const char *text;
  expression_kind kind;
  unsigned precedence;
} operator_syntax;

/* An operator precedes those that are its prefix. */
static const operator_syntax binary_operators[] = {{"||", EXPR_LOGICAL_OR, 1},
                                                   {"&&", EXPR_LOGICAL_AND, 2},
                                                   {"|", EXPR_OR, 3},
                                                   {"^", EXPR_XOR, 4},
                                                   {"&", EXPR_AND, 5},
                                                   {"==", EXPR_EQUAL, 6},
                                                   {"!=", EXPR_NOT_EQUAL, 6},
                                                   {"<<", EXPR_SHIFT_LEFT, 8},
                                                   {">>", EXPR_SHIFT_RIGHT, 8},
                                                   {"<=", EXPR_LESS_EQUAL, 7},
                                                   {">=", EXPR_GREATER_EQUAL, 7},
                                                   {"<", EXPR_LESS, 7},
                                                   {">", EXPR_GREATER, 7},
                                                   {"+", EXPR_ADD, 9},
                                                   {"-", EXPR_SUBTRACT, 9},
                                                   {"*", EXPR_MULTIPLY, 10},
                                                   {"/", EXPR_DIVIDE, 10},
                                                   {"%", EXPR_REMAINDER, 10},
                                                   {0}};

static const struct {
  const char *name;
  expression_kind kind;
} functions[] = {
    {"DEFINED", EXPR_DEFINED}, {"ORIGIN", EXPR_ORIGIN},     {"LENGTH", EXPR_LENGTH},
    {"ADDR", EXPR_ADDR},       {"LOADADDR", EXPR_LOADADDR}, {"SIZEOF", EXPR_SIZEOF},
    {"ALIGNOF", EXPR_ALIGNOF}, {"ABSOLUTE", EXPR_ABSOLUTE}, {"LOG2CEIL", EXPR_LOG2CEIL},
    {"ALIGN", EXPR_ALIGN_DOT}, {"NEXT", EXPR_ALIGN_DOT},    {"BLOCK", EXPR_ALIGN_DOT},
    {"ASSERT", EXPR_ASSERT},   {"MAX", EXPR_MAX},           {"MIN", EXPR_MIN}};

static expression *create_node(const lexer *source, expression_kind kind, const expression *first) {
  expression *node = Q7_NEW(expression, 1);
  *node = (expression){.kind = kind, .position = source->position, .operands = {first}};
  return node;
}

static expression *create_reference(const lexer *source, const char *name) {
  expression *node = create_node(source, strcmp(name, ".") == 0 ? EXPR_DOT : EXPR_SYMBOL, NULL);
  node->name = name;
  return node;
}

static const expression *parse_conditional(lexer *source);

static const expression *parse_number(lexer *source) {
  expression *node = create_node(source, EXPR_NUMBER, NULL);
  const char *text = accept_name(source, TOKEN_SYMBOL);
  char *end;
  errno = 0;
  node->number = strtoull(text, &end, 0);
  unsigned shift = toupper((unsigned char)*end) == 'K'   ? 10
                   : toupper((unsigned char)*end) == 'M' ? 20
                                                         : 0;
  if (errno || end[shift != 0] || node->number > UINT64_MAX >> shift)
    report_script_error(source->position, "'%s' is not a 64-bit number", text);
  node->number <<= shift;
  if (!shift && tolower((unsigned char)text[1]) == 'x')
    node->hex_digit_count = end - text - 2;
  return node;
}

static const expression *parse_arguments(lexer *source, expression_kind kind) {
  expression *node = create_node(source, kind, NULL);
  if (kind < EXPR_NEGATE)
    node->name = expect_name(source, TOKEN_SECTION, "a name");
  else
    node->operands[0] = parse_conditional(source);
  if (kind == EXPR_ALIGN_DOT && peek_character(source) == ',')
    node->kind = EXPR_ALIGN;
  if (node->kind >= EXPR_ASSERT)
    expect_text(source, ",");
  if (node->kind == EXPR_ASSERT)
    node->name = expect_name(source, TOKEN_SYMBOL, "a message");
  else if (node->kind > EXPR_ASSERT)
    node->operands[1] = parse_conditional(source);
  expect_text(source, ")");
  return node;
}

static const expression *parse_operand(lexer *source) {
  if (++source->node_count > MAX_NODES)
    report_script_error(source->position, "an expression has more than %d terms", MAX_NODES);
  if (accept_text(source, "(")) {
    const expression *inner = parse_conditional(source);
    expect_text(source, ")");
    return inner;
  }
  if (accept_text(source, "+"))
    return parse_operand(source);
  static const char *const unary_operators[] = {"-", "~", "!"};
  for (unsigned i = 0; i < 3; i++)
    if (accept_text(source, unary_operators[i]))
      return create_node(source, EXPR_NEGATE + i, parse_operand(source));
  if (isdigit((unsigned char)peek_character(source)))
    return parse_number(source);
  for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
    if (accept_call(source, functions[i].name))
      return parse_arguments(source, functions[i].kind);
  if (accept_call(source, "CONSTANT")) {
    if (!accept_keyword(source, "MAXPAGESIZE") && !accept_keyword(source, "COMMONPAGESIZE"))
      report_syntax_error(source, "MAXPAGESIZE or COMMONPAGESIZE");
    expect_text(source, ")");
    expression *node = create_node(source, EXPR_NUMBER, NULL);
    node->number = Q7_PAGE_BYTES;
    return node;
  }
  return create_reference(source, expect_name(source, TOKEN_SYMBOL, "an expression"));
}

static const operator_syntax *accept_operator(lexer *source, unsigned min_precedence) {
  lexer ahead = *source;
  if (accept_text(&ahead, "/DISCARD/"))
    return NULL;
  const operator_syntax *found = binary_operators;
  while (found->text && !accept_text(&ahead, found->text))
    found++;
  if (found->precedence < min_precedence)
    return NULL;
  *source = ahead;
  return found;
}

static const expression *parse_binary(lexer *source, unsigned min_precedence) {
  const expression *left = parse_operand(source);
  for (const operator_syntax *found; (found = accept_operator(source, min_precedence));) {
    expression *node = create_node(source, found->kind, left);
    node->operands[1] = parse_binary(source, found->precedence + 1);
    left = node;
  }
  return left;
}

static const expression *parse_conditional(lexer *source) {
  const expression *condition = parse_binary(source, 1);
  if (!accept_text(source, "?"))
    return condition;
  expression *node = create_node(source, EXPR_CONDITIONAL, condition);
  node->operands[1] = parse_conditional(source);
  expect_text(source, ":");
  node->operands[2] = parse_conditional(source);
  return node;
}

const expression *parse_expression(lexer *source) {
  source->node_count = 0;
  return parse_conditional(source);
}

bool accept_assignment(lexer *source, statement_list *list) {
  if (accept_call(source, "ASSERT")) {
    source->node_count = 0;
    const expression *assertion = parse_arguments(source, EXPR_ASSERT);
    Q7_APPEND(*list) = (statement){.kind = STATEMENT_ASSERT, .value = assertion, .is_active = true};
    return true;
  }
  bool is_provide = accept_call(source, "PROVIDE") || accept_call(source, "PROVIDE_HIDDEN");
  bool is_wrapped = is_provide || accept_call(source, "HIDDEN");
  lexer ahead = *source;
  statement assignment = {.kind = STATEMENT_ASSIGN,
                          .position = source->position,
                          .name = accept_name(&ahead, TOKEN_SYMBOL),
                          .is_provide = is_provide};
  const operator_syntax *compound = accept_operator(&ahead, 1);
  if (!assignment.name || !accept_text(&ahead, "=")) {
    if (is_wrapped)
      report_syntax_error(source, "an assignment");
    return false;
  }
  *source = ahead;
  assignment.value = parse_expression(source);
  if (compound) {
    expression *node =
        create_node(source, compound->kind, create_reference(source, assignment.name));
    node->operands[1] = assignment.value;
    assignment.value = node;
  }
  if (is_wrapped)
    expect_text(source, ")");
  else if (!accept_text(source, ","))
    expect_text(source, ";");
  Q7_APPEND(*list) = assignment;
  return true;
}
