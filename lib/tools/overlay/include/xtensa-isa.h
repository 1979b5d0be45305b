/* The layout of the tables in an overlay's xtensa-modules.c. The type names are libisa's. Overlays
   initialize the members by position, so the members' names are free. */
#ifndef Q7_LIB_TOOLS_OVERLAY_XTENSA_ISA_H
#define Q7_LIB_TOOLS_OVERLAY_XTENSA_ISA_H

#include <stdint.h>

#define ATTRIBUTE_UNUSED __attribute__((unused))
#define XTENSA_UNDEFINED (-1)

typedef uint32_t uint32, xtensa_insnbuf_word, *xtensa_insnbuf;
typedef int xtensa_interface, xtensa_state;

typedef struct {
  int unit, stage;
} xtensa_funcUnit_use;

enum {
  XTENSA_OPERAND_IS_REGISTER = 1,
  XTENSA_OPERAND_IS_PCRELATIVE = 2,
  XTENSA_OPERAND_IS_INVISIBLE = 4,
  XTENSA_OPERAND_IS_UNKNOWN = 8,
  XTENSA_OPCODE_IS_BRANCH = 1,
  XTENSA_OPCODE_IS_JUMP = 2,
  XTENSA_OPCODE_IS_LOOP = 4,
  XTENSA_OPCODE_IS_CALL = 8,
  XTENSA_STATE_IS_EXPORTED = 1,
  XTENSA_STATE_IS_SHARED_OR = 2,
  XTENSA_INTERFACE_HAS_SIDE_EFFECT = 1,
};

typedef uint32 (*xtensa_get_field_fn)(xtensa_insnbuf slot);
typedef void (*xtensa_set_field_fn)(xtensa_insnbuf slot, uint32 value);
typedef void (*xtensa_opcode_encode_fn)(xtensa_insnbuf slot);

typedef struct {
  const char *name;
  int length;
  void (*encode)(xtensa_insnbuf bundle);
  int slot_count;
  const int *slots;
} xtensa_format_internal;

typedef struct {
  const char *name, *format;
  int position;
  void (*extract)(xtensa_insnbuf bundle, xtensa_insnbuf slot);
  void (*insert)(xtensa_insnbuf bundle, xtensa_insnbuf slot);
  const xtensa_get_field_fn *field_getters;
  const xtensa_set_field_fn *field_setters;
  int (*decode_opcode)(xtensa_insnbuf slot);
  const char *nop_mnemonic;
} xtensa_slot_internal;

/* The functions return nonzero on failure. Without `decode`, the field holds the value itself. */
typedef struct {
  const char *name;
  int field, file, register_count;
  uint32 flags;
  int (*encode)(uint32 *value), (*decode)(uint32 *value);
  int (*to_offset)(uint32 *value, uint32 pc), (*to_address)(uint32 *value, uint32 pc);
} xtensa_operand_internal;

typedef struct {
  struct {
    int index; /* of an operand or a state */
  } target;
  char direction; /* 'i', 'o', 'm' for both, or 's' for an invisible output */
} xtensa_arg_internal;

typedef struct {
  int operand_count;
  const xtensa_arg_internal *operands;
  int state_count;
  const xtensa_arg_internal *states;
  int interface_count;
  const xtensa_interface *interfaces;
} xtensa_iclass_internal;

typedef struct {
  const char *mnemonic;
  int iclass;
  uint32 flags;
  const xtensa_opcode_encode_fn *encoders; /* by slot */
  int unit_use_count;
  const xtensa_funcUnit_use *unit_uses;
} xtensa_opcode_internal;

typedef struct {
  const char *name, *prefix;
  int parent, bits, count;
} xtensa_regfile_internal;

typedef struct {
  const char *name;
  int bits;
  uint32 flags;
} xtensa_state_internal;

typedef struct {
  const char *name;
  int number, is_user;
} xtensa_sysreg_internal;

typedef struct {
  const char *name;
  int bits;
  uint32 flags;
  int class_index;
  char direction;
} xtensa_interface_internal;

typedef struct {
  const char *name;
  int count;
} xtensa_funcUnit_internal;

/* libisa fills in the lookup tables at run time. */
typedef struct {
  int is_big_endian, max_bytes, buffer_words;
  int format_count;
  const xtensa_format_internal *formats;
  int (*decode_format)(xtensa_insnbuf bundle);
  int (*decode_length)(const unsigned char *bytes);
  int slot_count;
  const xtensa_slot_internal *slots;
  int field_count, operand_count;
  const xtensa_operand_internal *operands;
  int iclass_count;
  const xtensa_iclass_internal *iclasses;
  int opcode_count;
  const xtensa_opcode_internal *opcodes;
  void *opcode_lookup;
  int file_count;
  const xtensa_regfile_internal *files;
  int state_count;
  const xtensa_state_internal *states;
  void *state_lookup;
  int sysreg_count;
  const xtensa_sysreg_internal *sysregs;
  void *sysreg_lookup;
  int max_sysreg_numbers[2];
  void *sysregs_by_number[2];
  int interface_count;
  const xtensa_interface_internal *interfaces;
  void *interface_lookup;
  int unit_count;
  const xtensa_funcUnit_internal *units;
  void *unit_lookup;
} xtensa_isa_internal;

#endif
