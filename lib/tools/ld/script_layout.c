/* Runs a script's statements to assign addresses. A statement may use a later one's result, so
   passes repeat until nothing changes. */
#include "lib/tools/ld/script.h"

#include <inttypes.h>
#include <string.h>

enum { MAX_PASSES = 64 };
static const uint64_t address_limit = 1ULL << 32;

typedef struct {
  evaluation context;
  script_region default_region;
  const script_section *previous;
  script_region *load_region; /* of the previous section */
  section_patch fill;
  uint64_t checksum; /* of every address that this pass has computed */
} layout;

static void record_result(layout *state, uint64_t value) {
  state->checksum = (state->checksum ^ value) * 0x100000001b3 + 1;
}

static void advance_dot(layout *state, output_section *output, uint64_t address) {
  if (state->fill.pattern_size && address > state->context.dot) {
    section_patch *gap = &Q7_APPEND(output->patches);
    *gap = state->fill;
    gap->offset = state->context.dot - output->address;
    gap->size = address - state->context.dot;
  }
  state->context.dot = address;
}

static void set_fill(layout *state, const expression *value) {
  uint64_t pattern = evaluate_address(&state->context, value);
  unsigned size = value->hex_digit_count ? (value->hex_digit_count + 1) / 2 : 4;
  state->fill.pattern_size = size < 8 ? size : 8;
  state->fill.pattern = __builtin_bswap64(pattern) >> (64 - 8 * state->fill.pattern_size);
}

/* `output` is NULL outside an output section. */
static void run_assignment(layout *state, const statement *item, output_section *output) {
  evaluation *context = &state->context;
  script_value value = evaluate_expression(context, item->value);
  const output_section *base = value.base ?: context->section;
  uint64_t address = value.offset + base->address;
  record_result(state, address);
  if (strcmp(item->name, ".") != 0) {
    symbol *named = intern_global_symbol(context->linked, item->name);
    named->definition.value = address;
    named->base = base;
    named->assigned_pass = context->linked->layout_pass;
  } else if (!output) {
    context->dot = address;
    state->default_region.usage.used_bytes = address;
  } else if (address >= context->dot && address <= address_limit) {
    advance_dot(state, output, address);
  } else if (context->is_final) {
    report_script_error(item->position,
                        "cannot move the location counter from 0x%" PRIx64 " to 0x%" PRIx64,
                        context->dot, address);
  }
}

static void place_inputs(layout *state, output_section *output, const input_description *input,
                         uint64_t forced_alignment) {
  Q7_FOR_EACH(match, input->matches) {
    input_section *section = *match;
    if (!section->is_live)
      continue;
    uint64_t next = state->context.dot;
    if (section->veneers.count)
      next = round_up(next, 4) + section->veneers.count * VENEER_BYTES;
    advance_dot(state, output, round_up(next, forced_alignment ?: section->header->alignment));
    section->address = state->context.dot;
    state->context.dot += section->header->size;
    record_result(state, section->address);
  }
}

static void run_statement(layout *state, const statement *item, output_section *output,
                          uint64_t forced_alignment) {
  if (item->kind == STATEMENT_ASSIGN && item->is_active) {
    run_assignment(state, item, output);
  } else if (item->kind == STATEMENT_ASSERT) {
    evaluate_expression(&state->context, item->value);
  } else if (item->kind == STATEMENT_INPUT) {
    place_inputs(state, output, item->input, forced_alignment);
  } else if (item->kind == STATEMENT_FILL) {
    set_fill(state, item->value);
  } else if (item->kind == STATEMENT_DATA) {
    Q7_APPEND(output->patches) =
        (section_patch){state->context.dot - output->address, item->byte_count, item->byte_count,
                        evaluate_address(&state->context, item->value)};
    state->context.dot += item->byte_count;
  }
}

static script_region *select_region(layout *state, const script_section *section,
                                    bool has_address) {
  const output_section *output = &section->output;
  if (section->region || has_address)
    return resolve_region(section->region) ?: &state->default_region;
  if (section->load_region)
    return resolve_region(section->load_region);
  unsigned attributes = ATTRIBUTE_ALLOCATED | (output->type == SHT_NOBITS ? 0 : ATTRIBUTE_LOADED) |
                        (output->flags & SHF_WRITE ? 0 : ATTRIBUTE_READ_ONLY) |
                        (output->flags & SHF_EXECINSTR ? ATTRIBUTE_CODE
                         : output->flags & SHF_WRITE   ? ATTRIBUTE_DATA
                                                       : 0);
  const linker_script *script = state->context.linked->script;
  Q7_FOR_EACH(region, script->regions) {
    if ((*region)->required_attributes & attributes &&
        !((*region)->excluded_attributes & attributes))
      return *region;
  }
  if (state->context.is_final && script->regions.count && output->size &&
      output->rank != RANK_UNLOADED)
    report_script_error(section->position, "section %s has no memory region", output->name);
  return &state->default_region;
}

static uint64_t get_next_address(const script_region *region) {
  return region->usage.origin + region->usage.used_bytes;
}

static void occupy_region(const layout *state, const script_section *section, script_region *region,
                          uint64_t start, uint64_t size) {
  memory_usage *usage = &region->usage;
  usage->used_bytes = start + size - usage->origin;
  if (!state->context.is_final || !size)
    return;
  if (start < usage->origin || start > usage->origin + usage->length)
    report_script_error(section->position,
                        "address 0x%" PRIx64 " of section %s is outside region '%s'", start,
                        section->output.name, region->name);
  if (usage->used_bytes > usage->length)
    report_script_error(section->position, "section %s overflows region '%s' by %" PRIu64 " bytes",
                        section->output.name, region->name, usage->used_bytes - usage->length);
}

static uint64_t evaluate_alignment(const layout *state, const expression *value) {
  uint64_t alignment = value ? evaluate_address(&state->context, value) : 0;
  if (state->context.is_final && value &&
      (alignment & (alignment - 1) || alignment >= address_limit))
    report_script_error(value->position, "the alignment %" PRIu64 " is not a 32-bit power of two",
                        alignment);
  return alignment;
}

static void lay_out_section(layout *state, script_section *section) {
  evaluation *context = &state->context;
  output_section *output = &section->output;
  uint64_t outer_dot = context->dot,
           requested_alignment = evaluate_alignment(state, section->alignment),
           forced_alignment = evaluate_alignment(state, section->input_alignment);
  if (forced_alignment > output->alignment)
    output->alignment = forced_alignment;
  if (requested_alignment > output->alignment)
    output->alignment = requested_alignment;
  const section_start *start = find_section_start(context->linked, output->name);
  bool has_address = start || section->address;
  script_region *region = select_region(state, section, has_address);
  uint64_t unaligned = start                           ? start->address
                       : section->address              ? evaluate_address(context, section->address)
                       : output->rank == RANK_UNLOADED ? 0
                                                       : get_next_address(region);
  uint64_t address = round_up(unaligned, has_address ? requested_alignment : output->alignment);

  output->address = context->dot = address;
  output->patches.count = state->fill.pattern_size = 0;
  if (section->fill)
    set_fill(state, section->fill);
  context->section = output;
  Q7_FOR_EACH(item, section->body) { run_statement(state, item, output, forced_alignment); }
  context->section = &absolute_section;
  uint64_t size = context->dot - address;
  output->size = size;

  /* A section continues the load region of the one before it, if they share their region. */
  script_region *load_region = resolve_region(section->load_region);
  if (!load_region && !section->load_address && !has_address && state->previous &&
      section->region == state->previous->region)
    load_region = state->load_region;
  state->previous = section;
  state->load_region = load_region;
  uint64_t load_address = (uint32_t)(address + region->load_offset);
  if (section->load_address)
    load_address = evaluate_address(context, section->load_address);
  else if (load_region == region)
    load_address = address;
  else if (load_region && section->aligns_with_input)
    load_address = get_next_address(load_region) + address - unaligned;
  else if (load_region)
    load_address = round_up(get_next_address(load_region), requested_alignment);
  output->load_address = load_address;
  record_result(state, address);
  record_result(state, load_address);
  record_result(state, size);

  if (output->rank == RANK_UNLOADED || (!size && !section->moves_dot)) {
    context->dot = outer_dot;
    return;
  }
  if (context->is_final && (address > address_limit - size || load_address > address_limit - size))
    report_script_error(section->position, "section %s ends beyond the 32-bit address space",
                        output->name);
  if (!load_region)
    region->load_offset = load_address - address;
  occupy_region(state, section, region, address, size);
  if (load_region && load_region != region && output->type != SHT_NOBITS)
    occupy_region(state, section, load_region, load_address, size);
}

/* A section without :NAME is in the segments of the one before it. */
static void assign_segments(const evaluation *context) {
  program *linked = context->linked;
  linked->segments.count = 0;
  Q7_FOR_EACH(declared, linked->script->segments) {
    Q7_APPEND(linked->segments) = (output_segment){
        .name = declared->name,
        .type = declared->type,
        .flags =
            declared->flags ? (int64_t)(uint32_t)evaluate_address(context, declared->flags) : -1,
        .load_address = declared->load_address
                            ? (int64_t)(uint32_t)evaluate_address(context, declared->load_address)
                            : -1};
  }
  name_list names = {0};
  Q7_FOR_EACH(item, linked->script->statements) {
    script_section *section = item->section;
    if (!section)
      continue;
    if (section->segment_names.count)
      names = section->segment_names;
    bool is_loaded = section->output.size && section->output.rank != RANK_UNLOADED;
    if (is_loaded && !names.count && linked->segments.count)
      report_script_error(section->position, "section %s is in no segment of PHDRS",
                          section->output.name);
    Q7_FOR_EACH(name, names) {
      size_t index = 0;
      while (index < linked->segments.count &&
             strcmp(linked->segments.items[index].name, *name) != 0)
        index++;
      if (index == linked->segments.count && strcmp(*name, "NONE") != 0)
        report_script_error(section->position, "segment '%s' is not defined in PHDRS", *name);
      if (index < linked->segments.count && is_loaded)
        Q7_APPEND(linked->segments.items[index].sections) = &section->output;
    }
  }
}

static uint64_t run_pass(program *linked, bool is_final) {
  layout state = {.context = {linked, &absolute_section, 0, is_final},
                  .default_region = {.name = "*default*", .usage.length = address_limit}};
  linked->layout_pass++;
  Q7_FOR_EACH(item, linked->script->statements) {
    if (!item->section)
      run_statement(&state, item, NULL, 0);
    else if (strcmp(item->section->output.name, "/DISCARD/") != 0)
      lay_out_section(&state, item->section);
  }
  /* These hold for the next pass, so that a region can use any symbol. */
  linked->memories.count = 0;
  Q7_FOR_EACH(entry, linked->script->regions) {
    script_region *region = *entry;
    if (region->aliased)
      continue;
    Q7_APPEND(linked->memories) = region->usage;
    region->usage = (memory_usage){region->name, evaluate_address(&state.context, region->origin),
                                   evaluate_address(&state.context, region->length), 0};
    region->load_offset = 0;
    record_result(&state, region->usage.origin);
    record_result(&state, region->usage.length);
  }
  if (is_final && linked->has_scripted_layout)
    assign_segments(&state.context);
  define_boundary_symbols(linked);
  return state.checksum;
}

void run_script(program *linked) {
  uint64_t previous = run_pass(linked, false);
  for (unsigned count = 0; count < MAX_PASSES; count++) {
    uint64_t checksum = run_pass(linked, false);
    if (checksum == previous)
      return;
    previous = checksum;
  }
  q7_report_fatal_error(
      "%s: addresses still change after %d passes; an assignment depends on its own result",
      linked->options.scripts.count ? linked->options.scripts.items[0] : "--defsym", MAX_PASSES);
}

void check_script(program *linked) { run_pass(linked, true); }
