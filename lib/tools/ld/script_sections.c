/* Matches input sections to a script's patterns, and places the orphans, which match none. */
#include "lib/tools/ld/script.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static bool matches_glob(const char *glob, const char *name) { return fnmatch(glob, name, 0) == 0; }

/* The glob is FILE, ARCHIVE:MEMBER, ARCHIVE: or :FILE. */
static bool matches_file(const char *glob, const input_file *file) {
  const char *colon = strchr(glob, ':'), *archive_path = file->archive_path;
  const char *name = archive_path ? file->member_name : file->object->name;
  if (!colon)
    return matches_glob(glob, name) || (archive_path && matches_glob(glob, archive_path));
  if (colon[1] && !matches_glob(colon + 1, name))
    return false;
  return colon == glob
             ? !archive_path
             : archive_path &&
                   matches_glob(q7_format_text("%.*s", (int)(colon - glob), glob), archive_path);
}

static bool is_excluded(const section_pattern *pattern, const input_file *file) {
  Q7_FOR_EACH(glob, pattern->excluded_files) {
    if (matches_file(*glob, file))
      return true;
  }
  return false;
}

static bool matches_description(const input_description *input, const input_section *section) {
  const char *name = section->is_common ? "COMMON" : section->header->name;
  Q7_FOR_EACH(pattern, input->patterns) {
    if (matches_glob(pattern->glob, name) && !is_excluded(pattern, section->file))
      return matches_file(input->file.glob, section->file) &&
             !is_excluded(&input->file, section->file);
  }
  return false;
}

static bool is_discard_section(const script_section *section) {
  return strcmp(section->output.name, "/DISCARD/") == 0;
}

/* The first match takes the section. Any match inside KEEP retains it. */
static void match_section(program *linked, input_section *section) {
  Q7_FOR_EACH(outer, linked->script->statements) {
    if (outer->kind != STATEMENT_SECTION)
      continue;
    Q7_FOR_EACH(item, outer->section->body) {
      if (!item->input || (section->is_matched && !item->input->is_kept) ||
          !matches_description(item->input, section))
        continue;
      section->is_retained |= item->input->is_kept;
      if (!section->is_matched) {
        section->is_discarded = is_discard_section(outer->section);
        section->order = item->input->matches.count;
        Q7_APPEND(item->input->matches) = section;
      }
      section->is_matched = true;
    }
  }
}

void match_script_sections(program *linked) { visit_input_sections(linked, match_section); }

static int compare_inputs(const void *a, const void *b, void *key) {
  const input_section *first = *(input_section *const *)a, *second = *(input_section *const *)b;
  sort_key sort = *(const sort_key *)key;
  int order = sort == SORT_NAME   ? strcmp(first->header->name, second->header->name)
              : sort == SORT_FILE ? strcmp(first->file->object->name, second->file->object->name)
              : sort == SORT_ALIGNMENT
                  ? Q7_ORDER(second->header->alignment, first->header->alignment)
                  : Q7_ORDER(get_init_priority(first), get_init_priority(second));
  return order ?: Q7_ORDER(first->order, second->order);
}

static bool is_assignment_to_dot(const statement *item) {
  return item->kind == STATEMENT_ASSIGN && strcmp(item->name, ".") == 0;
}

/* Derives the inputs, type and flags of the output section from its statements. */
static void collect_inputs(script_section *section) {
  output_section *output = &section->output;
  *output = (output_section){.name = output->name, .type = SHT_NOBITS, .alignment = 1};
  bool has_data = false;
  Q7_FOR_EACH(item, section->body) {
    has_data |= item->kind == STATEMENT_DATA;
    section->moves_dot |= is_assignment_to_dot(item);
    input_description *input = item->input;
    if (!input || !input->matches.count)
      continue;
    if (input->sort)
      qsort_r((void *)input->matches.items, input->matches.count, sizeof(input_section *),
              compare_inputs, &input->sort);
    Q7_FOR_EACH(match, input->matches) {
      if ((*match)->is_live)
        append_input_section(output, *match);
    }
  }
  if (!output->inputs.count)
    output->flags = SHF_ALLOC | SHF_WRITE;
  if (section->is_noload)
    output->type = SHT_NOBITS;
  else if (has_data)
    output->type = SHT_PROGBITS;
  output->rank = compute_rank_from_flags(output);
}

/* As in GNU ld: after the last section of the same rank, or else of the nearest lower one, and
   after the symbols that mark its end. */
static void insert_orphan(statement_list *list, script_section *orphan) {
  const script_section *anchor = NULL;
  size_t index = list->count;
  for (size_t i = 0; i < list->count && orphan->output.rank != RANK_UNLOADED; i++) {
    const script_section *section = list->items[i].section;
    if (section && section->output.inputs.count && section->output.rank <= orphan->output.rank &&
        (!anchor || section->output.rank >= anchor->output.rank)) {
      anchor = section;
      index = i + 1;
    }
  }
  size_t next = index;
  while (next < list->count && !list->items[next].section)
    next++;
  bool precedes_loaded =
      next < list->count && list->items[next].section->output.rank != RANK_UNLOADED;
  while (index < next && !(precedes_loaded && is_assignment_to_dot(&list->items[index])))
    index++;
  if (anchor) {
    orphan->position = anchor->position;
    orphan->region = anchor->region;
    orphan->load_region = anchor->load_region;
  }
  Q7_APPEND(*list) = (statement){0};
  memmove(list->items + index + 1, list->items + index,
          (list->count - 1 - index) * sizeof(statement));
  list->items[index] = (statement){.kind = STATEMENT_SECTION, .section = orphan};
}

static void place_orphan(program *linked, input_section *input) {
  if (input->is_matched || !input->is_live)
    return;
  const char *name = get_output_name(input->header);
  bool is_array = is_constructor_array(name);
  if (!is_array && !input->is_common && !is_literal_pool(input->header) &&
      input->header->flags & SHF_ALLOC)
    name = input->header->name;
  if (input->header->size && input->header->flags & SHF_ALLOC && linked->options.orphan_handling) {
    const char *message = q7_format_text("%s: the script does not place section %s",
                                         input->file->object->name, input->header->name);
    if (linked->options.orphan_handling == ORPHANS_WARN)
      report_warning(linked, message);
    else
      q7_report_error("%s", message);
  }

  statement_list *list = &linked->script->statements;
  script_section *section = NULL;
  Q7_FOR_EACH(item, *list) {
    if (!section && item->section && strcmp(item->section->output.name, name) == 0)
      section = item->section;
  }
  bool is_new = !section;
  if (is_new) {
    section = Q7_NEW(script_section, 1);
    section->output.name = name;
    section->position = (script_position){linked->options.scripts.items[0], 1};
  }
  if (!section->orphans) {
    section->orphans = Q7_NEW(input_description, 1);
    section->orphans->sort = is_array ? SORT_PRIORITY : SORT_NONE;
    Q7_APPEND(section->body) = (statement){.kind = STATEMENT_INPUT, .input = section->orphans};
  }
  input->order = section->orphans->matches.count;
  Q7_APPEND(section->orphans->matches) = input;
  if (is_new) {
    collect_inputs(section);
    insert_orphan(list, section);
  }
}

static void collect_all_inputs(program *linked) {
  linked->outputs.count = 0;
  Q7_FOR_EACH(item, linked->script->statements) {
    if (item->section && !is_discard_section(item->section)) {
      collect_inputs(item->section);
      Q7_APPEND(linked->outputs) = &item->section->output;
    }
  }
}

void gather_script_sections(program *linked) {
  collect_all_inputs(linked);
  visit_input_sections(linked, place_orphan);
  collect_all_inputs(linked);
}
