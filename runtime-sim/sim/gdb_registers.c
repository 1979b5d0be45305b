#include "runtime-sim/sim/gdb_registers.h"

#include "lib/isa/dwarf.h"

#include <dwarf.h>
#include <string.h>

/* A variable's DWARF location names a VARIABLE_VIEW, which has the layout of its C type. */
typedef enum {
  UNUSED,
  PROGRAM_COUNTER,
  CYCLE_COUNT,
  STATE,
  REGISTER_FILE,
  VARIABLE_VIEW
} view_kind;

typedef struct {
  view_kind kind;
  q7_file_id file;
  unsigned number; /* in the file, or the offset of a STATE in the machine */
  unsigned size;
} gdb_register;

static Q7_LIST(gdb_register) gdb_registers;

/* An accumulator has one sign-extended view for each q7_lane_width. */
static const unsigned lane_bits[] = {24, 48, 64}, view_offsets[] = {0, 256, 512, 640};

static const char type_definitions[] =
    "<vector id='i8' type='int8' count='64'/><vector id='u8' type='uint8' count='64'/>"
    "<vector id='i16' type='int16' count='32'/><vector id='u16' type='uint16' count='32'/>"
    "<vector id='i32' type='int32' count='16'/><vector id='u32' type='uint32' count='16'/>"
    "<vector id='f16' type='ieee_half' count='32'/><vector id='f32' type='ieee_single' count='16'/>"
    "<union id='lanes'><field name='i8' type='i8'/><field name='u8' type='u8'/>"
    "<field name='i16' type='i16'/><field name='u16' type='u16'/><field name='i32' type='i32'/>"
    "<field name='u32' type='u32'/><field name='f16' type='f16'/><field name='f32' type='f32'/>"
    "</union><vector id='i24' type='int32' count='64'/><vector id='i48' type='int64' count='32'/>"
    "<vector id='i64' type='int64' count='16'/><struct id='accumulator'>"
    "<field name='i24' type='i24'/><field name='i48' type='i48'/><field name='i64' type='i64'/>"
    "</struct>";

static void add_register(FILE *xml, const char *name, gdb_register added) {
  const char *type = added.kind == PROGRAM_COUNTER          ? "code_ptr"
                     : added.size == MAX_GDB_REGISTER_BYTES ? "accumulator"
                     : added.size == 256                    ? "i24"
                     : added.size == Q7_VECTOR_BYTES        ? "lanes"
                     : added.size == sizeof(uint64_t)       ? "uint64"
                                                            : "int";
  fprintf(xml, "<reg name='%s' bitsize='%u' type='%s' save-restore='no'/>", name, 8 * added.size,
          type);
  Q7_APPEND(gdb_registers) = added;
}

static void add_register_file(FILE *xml, q7_file_id file, view_kind kind) {
  unsigned size = file != Q7_FILE_WVEC    ? find_register(file, 0).size
                  : kind == VARIABLE_VIEW ? view_offsets[1]
                                          : MAX_GDB_REGISTER_BYTES;
  for (unsigned n = 0; n < q7_files[file].count; n++)
    add_register(
        xml,
        kind == VARIABLE_VIEW
            ? q7_format_text("pmpaddr%u", q7_get_dwarf_register(file, n) - Q7_DWARF_FIRST_SPECIAL)
            : q7_format_text("%s%u", file == Q7_FILE_AR ? "x" : q7_files[file].prefix, n),
        (gdb_register){kind, file, n, size});
}

static void add_special_files(FILE *xml, const char *feature, view_kind kind) {
  fprintf(xml, "</feature><feature name='%s'>%s", feature, type_definitions);
  for (q7_file_id file = 0; file < Q7_FILE_COUNT; file++)
    if (file != Q7_FILE_AR && file != Q7_FILE_VEC)
      add_register_file(xml, file, kind);
}

const char *describe_gdb_registers(void) {
  char *text;
  size_t size;
  FILE *xml = open_memstream(&text, &size);
  fputs("<target><architecture>riscv:rv32</architecture><osabi>none</osabi>"
        "<feature name='org.gnu.gdb.riscv.cpu'>",
        xml);
  add_register_file(xml, Q7_FILE_AR, REGISTER_FILE);
  while (gdb_registers.count < GDB_PC_REGISTER)
    add_register(xml, q7_format_text("x%zu", gdb_registers.count), (gdb_register){.size = 4});
  add_register(xml, "pc", (gdb_register){PROGRAM_COUNTER, .size = 4});
  fprintf(xml, "</feature><feature name='org.gnu.gdb.riscv.vector'>%s", type_definitions);
  add_register_file(xml, Q7_FILE_VEC, REGISTER_FILE);
  add_special_files(xml, "org.gnu.gdb.riscv.csr", VARIABLE_VIEW);
  add_special_files(xml, "q7", REGISTER_FILE);
  /* GDB takes a0 to a7 as RISC-V's names of x10 to x17. */
  for (unsigned n = 0; n < q7_files[Q7_FILE_AR].count; n++)
    add_register(xml, q7_format_text("A%u", n),
                 (gdb_register){REGISTER_FILE, Q7_FILE_AR, n, sizeof(uint32_t)});
#define ADD_STATE(name)                                                                            \
  add_register(xml, #name, (gdb_register){STATE, .number = offsetof(machine, name), .size = 4})
  ADD_STATE(sar);
  ADD_STATE(lbeg);
  ADD_STATE(lend);
  ADD_STATE(lcount);
  add_register(xml, "cycles", (gdb_register){CYCLE_COUNT, .size = sizeof(uint64_t)});
  fputs("</feature></target>", xml);
  fclose(xml);
  q7_defer_release(free, text);
  return text;
}

static bool is_in_register(Dwarf_Die *variable, uint32_t pc, unsigned dwarf_register) {
  Dwarf_Attribute location;
  Dwarf_Op *operations;
  size_t count;
  return dwarf_attr(variable, DW_AT_location, &location) &&
         dwarf_getlocation_addr(&location, pc, &operations, &count, 1) == 1 && count &&
         operations->atom == DW_OP_regx && operations->number == dwarf_register;
}

static bool find_type(Dwarf_Die *owner, Dwarf_Die *type) {
  Dwarf_Attribute attribute;
  return dwarf_formref_die(dwarf_attr_integrate(owner, DW_AT_type, &attribute), type) &&
         !dwarf_peel_type(type, type);
}

static bool find_variable_type(Dwarf_Die *scope, uint32_t pc, unsigned dwarf_register,
                               Dwarf_Die *type) {
  Dwarf_Die child;
  for (int status = dwarf_child(scope, &child); !status; status = dwarf_siblingof(&child, &child))
    if (is_in_register(&child, pc, dwarf_register)
            ? find_type(&child, type)
            : (dwarf_haspc(&child, pc) == 1 || dwarf_tag(&child) == DW_TAG_namespace) &&
                  find_variable_type(&child, pc, dwarf_register, type))
      return true;
  return false;
}

typedef struct {
  Dwarf_Word size, element_size;
} variable_layout;

/* Of the variable that is in the register at pc; zeros if there is none. */
static variable_layout find_variable_layout(machine *m, uint32_t pc, const gdb_register *view) {
  variable_layout layout = {0};
  Dwarf_Die type, element;
  Q7_FOR_EACH(line, *q7_get_line_table(m->program)) {
    if (pc < line->start || pc >= line->end)
      continue;
    if (find_variable_type(&line->unit, pc, q7_get_dwarf_register(view->file, view->number),
                           &type) &&
        !dwarf_aggregate_size(&type, &layout.size) && find_type(&type, &element))
      dwarf_aggregate_size(&element, &layout.element_size);
    break;
  }
  return layout;
}

static q7_lane_width get_lane_width(variable_layout layout) {
  return layout.element_size != sizeof(uint64_t) ? Q7_LANES_24
         : layout.size == view_offsets[1]        ? Q7_LANES_48
                                                 : Q7_LANES_64;
}

static void read_accumulator(machine *m, const q7_accumulator *value, q7_lane_width width,
                             uint8_t *bytes) {
  if (value->width != width)
    value = q7_repack_accumulator(&m->registers.context, value, width);
  unsigned shift = 64 - lane_bits[width], size = width == Q7_LANES_24 ? 4 : 8;
  for (unsigned lane = 0; lane < 64U >> width; lane++) {
    uint64_t bits = width == Q7_LANES_24 ? value->lanes24[lane] : value->lanes48[lane];
    memcpy(bytes + lane * size, &(int64_t){(int64_t)(bits << shift) >> shift}, size);
  }
}

/* A mask has one bit for each lane in memory, and this many in a register. */
static unsigned get_bits_per_lane(variable_layout layout) {
  return layout.size == 1 ? 64 : layout.size == 2 ? 4 : layout.size == 4 ? 2 : 1;
}

/* At entry the window has not rotated yet, but the debug information describes the callee's. */
static void *get_storage(machine *m, const site *here, const gdb_register *view) {
  if (view->kind == STATE)
    return get_register_address(m, view->number);
  bool is_rotated = view->file == Q7_FILE_AR && view->number < Q7_WINDOW_REGISTERS &&
                    view->number != 1 && here->length && here->bundle.ops[0].opcode == Q7_OP_ENTRY;
  return get_register_address(
      m, find_register(view->file, view->number + is_rotated * Q7_WINDOW_REGISTERS).offset);
}

size_t read_gdb_register(machine *m, const site *here, unsigned index, void *bytes) {
  if (index >= gdb_registers.count)
    return 0;
  const gdb_register *view = &gdb_registers.items[index];
  const void *storage = get_storage(m, here, view);
  memset(bytes, 0, view->size);
  if (view->kind == PROGRAM_COUNTER) {
    memcpy(bytes, &here->pc, view->size);
  } else if (view->kind == CYCLE_COUNT) {
    memcpy(bytes, &m->clock.cycles, view->size);
  } else if (view->file == Q7_FILE_WVEC && view->kind == VARIABLE_VIEW) {
    read_accumulator(m, storage, get_lane_width(find_variable_layout(m, here->pc, view)), bytes);
  } else if (view->file == Q7_FILE_WVEC) {
    for (q7_lane_width width = Q7_LANES_24; width <= Q7_LANES_64; width++)
      read_accumulator(m, storage, width, (uint8_t *)bytes + view_offsets[width]);
  } else if (view->file == Q7_FILE_VBOOL && view->kind == VARIABLE_VIEW) {
    unsigned stride = get_bits_per_lane(find_variable_layout(m, here->pc, view));
    uint64_t mask = 0;
    for (unsigned lane = 0; lane * stride < 64; lane++)
      mask |= (*(const uint64_t *)storage >> lane * stride & 1) << lane;
    memcpy(bytes, &mask, view->size);
  } else if (view->kind != UNUSED) {
    memcpy(bytes, storage, view->size);
  }
  return view->size;
}

static void write_accumulator(q7_accumulator *value, q7_lane_width width, const uint8_t *bytes) {
  value->width = width;
  memcpy(value->lanes24, bytes, view_offsets[width + 1] - view_offsets[width]);
}

bool write_gdb_register(machine *m, const site *here, unsigned index, const void *bytes) {
  const gdb_register *view = &gdb_registers.items[index];
  if (view->kind < STATE)
    return false;
  void *storage = get_storage(m, here, view);
  if (view->file == Q7_FILE_WVEC && view->kind == VARIABLE_VIEW) {
    write_accumulator(storage, get_lane_width(find_variable_layout(m, here->pc, view)), bytes);
  } else if (view->file == Q7_FILE_WVEC) {
    uint8_t previous[MAX_GDB_REGISTER_BYTES];
    read_gdb_register(m, here, index, previous);
    for (q7_lane_width width = Q7_LANES_24; width <= Q7_LANES_64; width++) {
      const uint8_t *lanes = (const uint8_t *)bytes + view_offsets[width];
      if (memcmp(lanes, previous + view_offsets[width],
                 view_offsets[width + 1] - view_offsets[width]) != 0)
        write_accumulator(storage, width, lanes);
    }
  } else if (view->file == Q7_FILE_VBOOL && view->kind == VARIABLE_VIEW) {
    unsigned stride = get_bits_per_lane(find_variable_layout(m, here->pc, view));
    uint64_t lanes, mask = 0;
    memcpy(&lanes, bytes, sizeof lanes);
    for (unsigned bit = 0; bit < 64; bit++)
      mask |= (lanes >> bit / stride & 1) << bit;
    *(uint64_t *)storage = mask;
  } else {
    memcpy(storage, bytes, view->size);
    m->sar &= 63;
    if (view->file == Q7_FILE_BR)
      *(uint32_t *)storage &= 1;
  }
  return true;
}
