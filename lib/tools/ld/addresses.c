/* Lays the output sections out in the core's three memories, and defines the symbols that tell a
   program where they are. */
#include "lib/tools/ld/link.h"

#include "lib/isa/core_file.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

typedef struct {
  const char *name;
  uint64_t start, end;
} memory_region;

/* Instruction RAM is used from its second fetch line, so that no function's address is NULL. */
static const memory_region instruction_ram = {"instruction RAM (64 KiB)", 0x20, Q7_LOCAL_RAM_BYTES},
                           system_ram = {"system RAM (1 GiB)", SYSTEM_RAM,
                                         SYSTEM_RAM + Q7_SYSTEM_RAM_BYTES},
                           file_only = {"an ELF file", 0, 1 << 30},
                           address_space = {"the address space", 0, 1ULL << 32};

static q7_core core;
static memory_region data_rams[2];

static void configure_data_rams(program *linked) {
  core = get_linked_core(linked);
  uint32_t start = Q7_DATA_RAM;
  for (int bank = 0; bank < 2; bank++) {
    uint32_t size = core.values[Q7_DATA_RAM0_SIZE + bank];
    const char *number = core.values[Q7_DATA_RAM1_SIZE] ? q7_format_text(" %d", bank) : "";
    data_rams[bank] = (memory_region){q7_format_text("data RAM%s (%u KiB)", number, size / 1024),
                                      start, start + size};
    start += size;
  }
}

static const memory_region *get_memory_region(section_rank rank) {
  return rank == RANK_INSTRUCTION_RAM ? &instruction_ram
         : rank < RANK_CODE ? &data_rams[rank == RANK_DATA_RAM_1 && core.values[Q7_DATA_RAM1_SIZE]]
         : rank < RANK_UNLOADED ? &system_ram
                                : &file_only;
}

static uint64_t align_address(uint64_t address, uint64_t alignment) {
  assert(alignment && !(alignment & (alignment - 1)));
  return (address + alignment - 1) & -alignment;
}

static uint64_t assign_input_addresses(output_section *output, uint64_t next,
                                       const memory_region *region) {
  output->address = output->load_address = next;
  for (size_t i = 0; i < output->inputs.count; i++) {
    input_section *section = output->inputs.items[i];
    if (section->veneers.count)
      next = align_address(next, 4) + section->veneers.count * VENEER_BYTES;
    next = align_address(next, section->header->alignment);
    section->address = next;
    next += section->header->size;
    if (next > region->end)
      q7_report_fatal_error("%s: section %s overflows %s by %llu bytes",
                            section->file->object->name, section->header->name, region->name,
                            (unsigned long long)(next - region->end));
  }
  output->size = next - output->address;
  return next;
}

const section_start *find_section_start(const program *linked, const char *name) {
  const section_start *last = NULL;
  Q7_FOR_EACH(start, linked->options.section_starts) {
    if (strcmp(start->name, name) == 0)
      last = start;
  }
  return last;
}

/* The end of the highest section that starts in the region, at its address or its load address. */
static uint64_t get_used_end(const program *linked, const memory_region *region) {
  uint64_t end = region->start;
  Q7_FOR_EACH(entry, linked->outputs) {
    const output_section *output = *entry;
    const uint64_t starts[] = {output->address, output->load_address},
                   sizes[] = {output->size, get_file_size(output)};
    for (size_t i = 0; i < 2 && output->rank != RANK_UNLOADED; i++)
      if (sizes[i] && starts[i] < region->end && starts[i] + sizes[i] > end)
        end = starts[i] + sizes[i];
  }
  return end;
}

static void print_size(uint64_t bytes) {
  static const char *const units[] = {" B", " KB", " MB", " GB"};
  unsigned unit = 0;
  for (; unit < 3 && bytes % 1024 == 0; bytes /= 1024)
    unit++;
  (void)printf("%*llu%s", unit ? 10 : 11, (unsigned long long)bytes, units[unit]);
}

static void print_region(memory_usage usage) {
  (void)printf("%16s: ", usage.name);
  print_size(usage.used_bytes);
  print_size(usage.length);
  (void)printf("    %6.2f%%\n", usage.length ? 100.0 * usage.used_bytes / usage.length : 0);
}

/* In GNU ld's format, which tools parse. */
void print_memory_usage(const program *linked) {
  (void)puts("Memory region         Used Size  Region Size  %age Used");
  Q7_FOR_EACH(usage, linked->memories) { print_region(*usage); }
  const memory_region *regions[] = {&instruction_ram, &data_rams[0], &data_rams[1], &system_ram};
  static const char *const names[] = {"iram0", "dram0", "dram1", "sram"};
  for (size_t i = 0; i < 4 && !linked->memories.count; i++)
    if (regions[i]->end > regions[i]->start)
      print_region((memory_usage){names[i], regions[i]->start, regions[i]->end - regions[i]->start,
                                  get_used_end(linked, regions[i]) - regions[i]->start});
}

/* The sections after one that --section-start moves follow it, up to the next memory's. */
void assign_addresses(program *linked) {
  const memory_region *limit = NULL;
  configure_data_rams(linked);
  const output_section *previous = NULL;
  uint64_t next = 0;
  for (size_t i = 0; i < linked->outputs.count; i++) {
    output_section *output = linked->outputs.items[i];
    const memory_region *region = get_memory_region(output->rank);
    if (!previous || get_memory_region(previous->rank) != region || region == &file_only)
      next = (limit = region)->start;
    else if (region == &system_ram && previous->flags != output->flags)
      next = align_address(next, Q7_PAGE_BYTES);
    const section_start *start = find_section_start(linked, output->name);
    if (start && (start->address < region->start || start->address >= region->end))
      limit = &address_space;
    next = assign_input_addresses(
        output, start ? start->address : align_address(next, output->alignment), limit);
    previous = output;
  }
}

/* The end of the sections in system RAM up to this rank. */
static uint32_t get_rank_end(const program *linked, section_rank rank) {
  uint32_t end = SYSTEM_RAM;
  for (size_t i = 0; i < linked->outputs.count; i++) {
    const output_section *output = linked->outputs.items[i];
    if (output->rank >= RANK_CODE && output->rank <= rank)
      end = output->address + output->size;
  }
  return end;
}

/* Unless an input defines it, or none mentions it. */
static void provide_symbol(symbol *named, uint32_t address) {
  if (named && named->is_known && !named->file &&
      (named->definition.kind == Q7_UNDEFINED || named->is_provided)) {
    named->definition = (q7_symbol){.value = address, .kind = Q7_ABSOLUTE, .binding = STB_GLOBAL};
    named->is_provided = true;
  }
}

static void provide_bank_symbol(program *linked, int bank, const char *suffix, uint32_t address) {
  const char *name = q7_format_text("_memmap_seg_dram%d_0_%s", bank, suffix);
  provide_symbol(q7_find_name(&linked->symbols_by_name, name), address);
}

/* With one data RAM, both banks' sections share it, and the second bank is empty. */
static void define_memory_map_symbols(program *linked) {
  if (linked->has_scripted_layout)
    configure_data_rams(linked);
  const memory_region *last_ram = get_memory_region(RANK_DATA_RAM_1);
  uint32_t stack_size = core.values[Q7_LOCAL_STACK_SIZE];
  for (int bank = 0; bank < 2; bank++) {
    const memory_region *ram = &data_rams[bank];
    uint32_t used_end = get_used_end(linked, ram),
             reserved_bytes = ram == last_ram ? stack_size : 0;
    if (reserved_bytes > ram->end - used_end)
      q7_report_fatal_error("local_stack_size is %u, but only %u bytes of %s are free", stack_size,
                            (uint32_t)ram->end - used_end, ram->name);
    provide_bank_symbol(linked, bank, "start", ram->start);
    provide_bank_symbol(linked, bank, "end", used_end);
    provide_bank_symbol(linked, bank, "max", ram->end - reserved_bytes);
  }
  provide_symbol(q7_find_name(&linked->symbols_by_name, "__stack"),
                 stack_size ? last_ram->end : system_ram.end);
  if (stack_size)
    provide_symbol(q7_find_name(&linked->symbols_by_name, "__local_stack_top"), last_ram->end);
}

static bool has_input_for(const program *linked, const char *output_name) {
  Q7_FOR_EACH(output, linked->outputs) {
    Q7_FOR_EACH(section, (*output)->inputs) {
      if (strcmp(get_output_name((*section)->header), output_name) == 0)
        return true;
    }
  }
  return false;
}

void define_boundary_symbols(program *linked) {
  static const struct {
    const char *name;
    section_rank rank;
  } ends[] = {{"__executable_start", RANK_DATA_RAM_1},
              {"_etext", RANK_CODE},
              {"etext", RANK_CODE},
              {"_edata", RANK_DATA},
              {"edata", RANK_DATA},
              {"__bss_start", RANK_DATA},
              {"_end", RANK_ZEROS},
              {"end", RANK_ZEROS}};
  define_memory_map_symbols(linked);
  if (!linked->has_scripted_layout)
    intern_global_symbol(linked, "_end");
  for (size_t i = 0; i < sizeof ends / sizeof *ends && !linked->has_scripted_layout; i++)
    provide_symbol(q7_find_name(&linked->symbols_by_name, ends[i].name),
                   get_rank_end(linked, ends[i].rank));
  /* Where the user orders the sections, the heap starts above all of those in system RAM. */
  if (linked->has_scripted_layout || linked->options.section_starts.count)
    provide_symbol(q7_find_name(&linked->symbols_by_name, "_end"),
                   get_used_end(linked, &system_ram));

  static const char *const arrays[] = {".preinit_array", ".init_array", ".fini_array"};
  for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
    const output_section *array = find_output_section(linked, arrays[i]);
    if (!array && linked->has_scripted_layout && has_input_for(linked, arrays[i]))
      continue; /* the script must define the bounds of an array that it puts elsewhere */
    uint32_t start = array ? array->address : SYSTEM_RAM;
    provide_symbol(
        q7_find_name(&linked->symbols_by_name, q7_format_text("__%s_start", arrays[i] + 1)), start);
    provide_symbol(
        q7_find_name(&linked->symbols_by_name, q7_format_text("__%s_end", arrays[i] + 1)),
        start + (array ? array->size : 0));
  }

  for (size_t i = 0; i < linked->globals.count; i++) {
    symbol *named = linked->globals.items[i];
    const char *name = named->file ? NULL : get_bounded_section_name(named->name);
    const output_section *output = name ? find_output_section(linked, name) : NULL;
    if (output)
      provide_symbol(named, output->address +
                                (strstr(named->name, "__stop_") == named->name ? output->size : 0));
  }
}
