/* --gc-sections: marks the sections that are reachable from the entry point and the other roots. */
#include "lib/tools/ld/link.h"

#include <stdio.h>
#include <string.h>

typedef Q7_LIST(input_section *) section_list;

/* The sections that __start_NAME and __stop_NAME enclose. */
typedef struct {
  const char *name;
  section_list members;
} section_set;

static void mark_section_live(input_section *section, section_list *pending) {
  if (!section || section->is_live || section->is_discarded)
    return;
  section->is_live = true;
  /* Debug information keeps nothing alive. */
  if (section->header->flags & SHF_ALLOC)
    Q7_APPEND(*pending) = section;
}

static bool is_root(const q7_section *header) {
  return !(header->flags & SHF_ALLOC) || header->flags & SHF_GNU_RETAIN ||
         is_constructor_array(get_output_name(header));
}

static void mark_referenced_sections(const input_section *section, const q7_names *by_name,
                                     section_list *pending) {
  for (size_t i = 0; i < section->header->relocation_count; i++) {
    symbol *target = section->file->symbols[section->header->relocations[i].symbol];
    mark_section_live(target->section, pending);
    const char *bounded = target->section ? NULL : get_bounded_section_name(target->name);
    section_set *found = bounded ? q7_find_name(by_name, bounded) : NULL;
    while (found && found->members.count)
      mark_section_live(found->members.items[--found->members.count], pending);
  }
}

static void print_unused_sections(const program *linked) {
  for (size_t i = 0; i < linked->files.count; i++) {
    const input_file *file = linked->files.items[i];
    for (size_t j = 0; j < file->object->section_count; j++) {
      const input_section *section = &file->sections[j];
      if (!section->is_live && !section->is_discarded && section->header->size)
        (void)fprintf(stderr, "q7-ld: removing unused section '%s' in file '%s'\n",
                      section->header->name, file->object->name);
    }
  }
}

static bool is_collected(const input_file *file, const link_options *options) {
  const char *prefix = options->collected_prefix;
  return options->removes_unused_sections ||
         (prefix && strncmp(file->object->name, prefix, strlen(prefix)) == 0);
}

void mark_live_sections(program *linked) {
  const link_options *options = &linked->options;
  section_list pending = {0};
  q7_names *by_name = Q7_NEW(q7_names, 1);
  for (size_t i = 0; i < linked->files.count; i++) {
    const input_file *file = linked->files.items[i];
    for (size_t j = 0; j < file->object->section_count; j++) {
      input_section *section = &file->sections[j];
      if (!is_collected(file, options) || section->is_retained || is_root(section->header)) {
        mark_section_live(section, &pending);
      } else if (section->header->name[0] != '.') {
        section_set *same = q7_intern_name(by_name, section->header->name, sizeof *same);
        Q7_APPEND(same->members) = section;
      }
    }
  }
  if (!options->removes_unused_sections && !options->collected_prefix)
    return;
  mark_section_live(linked->entry->section, &pending);
  for (size_t i = 0; i < options->required.count; i++)
    mark_section_live(intern_global_symbol(linked, options->required.items[i])->section, &pending);
  Q7_FOR_EACH(named, linked->globals) {
    if ((*named)->is_retained)
      mark_section_live(((*named)->overridden ?: *named)->section, &pending);
  }
  for (size_t i = 0; i < pending.count; i++)
    mark_referenced_sections(pending.items[i], by_name, &pending);
  if (options->prints_unused_sections)
    print_unused_sections(linked);
}
