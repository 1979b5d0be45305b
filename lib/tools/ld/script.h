/* Linker scripts: the syntax tree, and the steps that apply it. */
#ifndef Q7_LIB_TOOLS_LD_SCRIPT_H
#define Q7_LIB_TOOLS_LD_SCRIPT_H

#include "lib/tools/ld/link.h"

typedef struct {
  const char *path;
  unsigned line;
} script_position;

#define report_script_error(position, format, ...)                                                 \
  q7_report_fatal_error("%s:%u: " format, (position).path, (position).line, ##__VA_ARGS__)

typedef enum {
  EXPR_NUMBER,
  EXPR_SYMBOL,
  EXPR_DOT,
  EXPR_CONDITIONAL,
  /* Functions of a name. */
  EXPR_DEFINED,
  EXPR_ORIGIN,
  EXPR_LENGTH,
  EXPR_ADDR,
  EXPR_LOADADDR,
  EXPR_SIZEOF,
  EXPR_ALIGNOF,
  /* One operand. */
  EXPR_NEGATE,
  EXPR_COMPLEMENT,
  EXPR_NOT,
  EXPR_ABSOLUTE,
  EXPR_LOG2CEIL,
  EXPR_ALIGN_DOT,
  EXPR_ASSERT,
  /* Two operands. */
  EXPR_ALIGN,
  EXPR_MAX,
  EXPR_MIN,
  EXPR_MULTIPLY,
  EXPR_DIVIDE,
  EXPR_REMAINDER,
  EXPR_ADD,
  EXPR_SUBTRACT,
  EXPR_SHIFT_LEFT,
  EXPR_SHIFT_RIGHT,
  EXPR_AND,
  EXPR_XOR,
  EXPR_OR,
  /* Two operands, and a truth value. */
  EXPR_LESS,
  EXPR_LESS_EQUAL,
  EXPR_GREATER,
  EXPR_GREATER_EQUAL,
  EXPR_EQUAL,
  EXPR_NOT_EQUAL,
  EXPR_LOGICAL_AND,
  EXPR_LOGICAL_OR,
} expression_kind;

typedef struct expression {
  expression_kind kind;
  script_position position;
  uint64_t number;
  unsigned hex_digit_count; /* of a bare hexadecimal number, which sets a fill pattern's length */
  const char *name;         /* or the message of an ASSERT */
  const struct expression *operands[3];
} expression;

typedef struct script_region {
  const char *name;
  script_position position; /* of the definition, or else of the first use */
  const expression *origin, *length;
  struct script_region *aliased;
  unsigned required_attributes, excluded_attributes;
  memory_usage usage;
  uint32_t load_offset; /* the load address minus the address of its last section */
} script_region;
enum {
  ATTRIBUTE_READ_ONLY = 1,
  ATTRIBUTE_DATA = 2,
  ATTRIBUTE_CODE = 4,
  ATTRIBUTE_ALLOCATED = 8,
  ATTRIBUTE_LOADED = 16
};

typedef struct {
  const char *name;
  uint32_t type;
  const expression *load_address, *flags;
} script_segment;

typedef enum { SORT_NONE, SORT_NAME, SORT_ALIGNMENT, SORT_PRIORITY, SORT_FILE } sort_key;

typedef struct {
  const char *glob;
  name_list excluded_files;
} section_pattern;

/* FILE(SECTION...) */
typedef struct {
  section_pattern file;
  Q7_LIST(section_pattern) patterns;
  sort_key sort;
  bool is_kept;
  Q7_LIST(input_section *) matches;
} input_description;

typedef struct script_section script_section;

typedef struct {
  enum {
    STATEMENT_ASSIGN,
    STATEMENT_ASSERT,
    STATEMENT_INPUT,
    STATEMENT_DATA,
    STATEMENT_FILL,
    STATEMENT_SECTION
  } kind;
  script_position position;
  const char *name; /* of the assigned symbol; "." for the location counter */
  const expression *value;
  bool is_provide, is_active;
  unsigned byte_count; /* of data */
  input_description *input;
  script_section *section;
} statement;
typedef Q7_LIST(statement) statement_list;

struct script_section {
  output_section output;
  script_position position;
  const expression *address, *load_address, *alignment, *input_alignment, *fill;
  script_region *region, *load_region;
  name_list segment_names;
  bool is_noload, aligns_with_input, moves_dot;
  statement_list body;
  input_description *orphans; /* the last statement of the body, if there are any */
};

struct linker_script {
  statement_list statements; /* of the top level and of SECTIONS */
  bool has_sections;
  q7_names regions_by_name;
  Q7_LIST(script_region *) regions; /* in order of first mention */
  Q7_LIST(script_segment) segments;
  unsigned include_count;
};

/* script_lexer.c. Each function skips white space and comments first. */
typedef struct {
  const char *next;
  script_position position;
  unsigned node_count; /* of the current expression */
} lexer;
typedef enum { TOKEN_SYMBOL, TOKEN_SECTION, TOKEN_GLOB } token_kind;

lexer open_script(const char *path);
char peek_character(lexer *source);
bool accept_text(lexer *source, const char *text);
bool accept_keyword(lexer *source, const char *keyword);
/* Accepts the keyword only together with a following parenthesis. */
bool accept_call(lexer *source, const char *keyword);
void expect_text(lexer *source, const char *text);
/* NULL if no such token or quoted string follows. */
const char *accept_name(lexer *source, token_kind kind);
const char *expect_name(lexer *source, token_kind kind, const char *description);
_Noreturn void report_syntax_error(lexer *source, const char *expected);

/* script_expressions.c */
const expression *parse_expression(lexer *source);
/* Parses an assignment, PROVIDE or ASSERT. Returns false if none follows. */
bool accept_assignment(lexer *source, statement_list *list);

/* script_parser.c */
script_region *resolve_region(script_region *region);

/* script_evaluation.c. As in GNU ld, a value is a number if `base` is NULL, and otherwise an offset
   from a section. */
typedef struct {
  uint64_t offset;
  const output_section *base;
} script_value;

typedef struct {
  program *linked;
  const output_section *section; /* that is being laid out, or &absolute_section */
  uint64_t dot;
  bool is_final; /* addresses have converged, so errors are real */
} evaluation;

extern const output_section absolute_section;
script_value evaluate_expression(const evaluation *context, const expression *node);
uint64_t evaluate_address(const evaluation *context, const expression *node);
uint64_t round_up(uint64_t value, uint64_t multiple);

#endif
