/* Loads the objects, and the archive members that they need. */
#include "lib/tools/ld/link.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_ALIGNMENT = 1 << 24 };

typedef struct {
  const char *signature;
  const input_file *owner;
} group;

static bool should_link_section(const q7_section *header, const link_options *options) {
  if (header->flags & SHF_EXCLUDE || has_prefix(header->name, ".eh_frame"))
    return false;
  if (header->flags & SHF_ALLOC)
    return true;
  return header->type == SHT_PROGBITS &&
         (has_prefix(header->name, ".xt.prop") || has_prefix(header->name, "__llvm_covmap") ||
          has_prefix(header->name, "__llvm_covfun") ||
          (strncmp(header->name, ".debug_", strlen(".debug_")) == 0 && !options->strips_debug));
}

/* Of the COMDAT groups with one signature, only the first stays. */
static void claim_group(program *linked, input_file *file, const q7_section *header) {
  const q7_object *object = file->object;
  if (header->size < 4 || header->info >= object->symbol_count)
    q7_report_fatal_error("%s: the file is truncated or damaged: bad section group", object->name);
  if (!(q7_read_word(header->bytes) & GRP_COMDAT))
    return;
  group *claimed =
      q7_intern_name(&linked->groups, object->symbols[header->info].name, sizeof *claimed);
  if (!claimed->owner)
    claimed->owner = file;
  for (uint32_t at = 4; claimed->owner != file && at + 4 <= header->size; at += 4) {
    uint32_t member = q7_read_word(header->bytes + at);
    if (member < object->section_count)
      file->sections[member].is_discarded = true;
  }
}

/* archive_path is NULL for an object that is no member. */
static void add_object(program *linked, const q7_object *object, const char *archive_path) {
  if (linked->options.prints_inputs)
    (void)puts(object->name);
  if (object->header.e_type != ET_REL)
    q7_report_fatal_error("%s: already a linked program, not an object", object->name);
  input_file *file = Q7_NEW(input_file, 1);
  if ((file->archive_path = archive_path)) {
    const char *member = object->name + strlen(archive_path) + 1; /* "ARCHIVE(MEMBER)" */
    file->member_name = q7_format_text("%.*s", (int)strlen(member) - 1, member);
  }
  file->object = object = rebuild_for_core(object, archive_path ?: object->name, file->member_name);
  file->sections = Q7_NEW(input_section, object->section_count);
  for (size_t i = 0; i < object->section_count; i++) {
    const q7_section *header = &object->sections[i];
    if (header->alignment > MAX_ALIGNMENT)
      q7_report_fatal_error("%s: section %s is aligned to more than 16 MiB", object->name,
                            header->name);
    file->sections[i] =
        (input_section){.header = header,
                        .file = file,
                        .is_discarded = !should_link_section(header, &linked->options)};
  }
  for (size_t i = 0; i < object->section_count; i++)
    if (object->sections[i].type == SHT_GROUP)
      claim_group(linked, file, &object->sections[i]);
  Q7_APPEND(linked->files) = file;
  add_symbols(linked, file);
}

static void add_index(program *linked, const archive *library) {
  size_t first = 0;
  const Elf_Arsym *index = q7_read_index(library->elf, library->path);
  if (!index && q7_read_member(library->elf, library->path, &first))
    q7_report_fatal_error("%s: the archive has no symbol index; run llvm-ranlib on it",
                          library->path);
  for (; index && index->as_name; index++) {
    symbol *listed = q7_intern_name(&linked->symbols_by_name, index->as_name, sizeof *listed);
    if (!listed->library) {
      listed->library = library;
      listed->member_offset = index->as_off;
    }
  }
}

const char *search_directories(const link_options *options, const char *file) {
  for (size_t i = 0; i < options->library_directories.count; i++) {
    const char *path = q7_format_text("%s/%s", options->library_directories.items[i], file);
    if (access(path, F_OK) == 0)
      return path;
  }
  return NULL;
}

static const char *find_library(const link_options *options, const char *name) {
  const char *file = name[0] == ':' ? name + 1 : q7_format_text("lib%s.a", name);
  const char *path = search_directories(options, file);
  if (!path)
    q7_report_fatal_error("cannot find -l%s: no -L directory has %s", name, file);
  return path;
}

void protect_input(const link_options *options, const char *path) {
  const char *outputs[] = {options->output, options->map};
  q7_protect_inputs(outputs, 2, &path, 1);
}

/* The members' own symbol tables serve as the index, as the files may be newer than the archive. */
static void add_thin_archive(program *linked, const archive *library, bool is_whole) {
  name_list paths = list_thin_members(library->path);
  Q7_FOR_EACH(path, paths) {
    protect_input(&linked->options, *path);
    const q7_object *member =
        q7_read_object(q7_open_elf(*path), q7_format_text("%s(%s)", library->path, *path));
    if (is_whole)
      add_object(linked, member, library->path);
    for (size_t i = 0; i < member->symbol_count && !is_whole; i++) {
      const q7_symbol *entry = &member->symbols[i];
      if (entry->binding == STB_LOCAL || entry->kind == Q7_UNDEFINED)
        continue;
      symbol *listed = q7_intern_name(&linked->symbols_by_name, entry->name, sizeof *listed);
      if (!listed->library) {
        listed->library = library;
        listed->thin_member = member;
        listed->member_offset = path - paths.items;
      }
    }
  }
}

static void add_input(program *linked, const input_name *input) {
  archive *opened = Q7_NEW(archive, 1);
  opened->path = input->is_library ? find_library(&linked->options, input->name) : input->name;
  protect_input(&linked->options, opened->path);
  if (is_thin_archive(opened->path)) {
    add_thin_archive(linked, opened, input->is_whole);
    return;
  }
  opened->elf = q7_open_elf(opened->path);
  if (elf_kind(opened->elf) != ELF_K_AR) {
    add_object(linked, q7_read_object(opened->elf, opened->path), NULL);
  } else if (!input->is_whole) {
    add_index(linked, opened);
  } else {
    size_t offset = 0;
    for (const q7_object *member; (member = q7_read_member(opened->elf, opened->path, &offset));)
      add_object(linked, member, opened->path);
  }
}

/* Members add to the list as they come. */
static void add_needed_members(program *linked) {
  q7_names *loaded = &linked->loaded_members;
  while (linked->searched_count < linked->needed.count) {
    const symbol *required = linked->needed.items[linked->searched_count++];
    if (required->definition.kind != Q7_UNDEFINED || !required->library)
      continue;
    size_t offset = required->member_offset;
    const char *key = q7_format_text("%zu %s", offset, required->library->path);
    if (q7_find_name(loaded, key))
      continue;
    q7_intern_name(loaded, key, sizeof key);
    const q7_object *member =
        required->thin_member
            ?: q7_read_member(required->library->elf, required->library->path, &offset);
    if (!member)
      q7_report_fatal_error("%s: the file is truncated or damaged: no member defines %s",
                            required->library->path, required->name);
    add_object(linked, member, required->library->path);
  }
}

static void declare_entry(program *linked) {
  const char *name = linked->options.entry ?: "_start";
  linked->entry = intern_global_symbol(linked, name);
  require_symbol(linked, linked->entry);
  if (!isdigit((unsigned char)name[0]))
    return;
  char *end;
  unsigned long long address = strtoull(name, &end, 0);
  if (*end || address > UINT32_MAX)
    q7_report_fatal_error("-e takes a symbol or a 32-bit address, not %s", name);
  linked->entry->definition =
      (q7_symbol){.value = address, .kind = Q7_ABSOLUTE, .binding = STB_GLOBAL};
}

static void redirect_references(program *linked, const char *from, const char *to) {
  symbol *named = q7_intern_name(&linked->symbols_by_name, from, sizeof *named);
  named->wrapped_name = to;
}

void load_inputs(program *linked) {
  const link_options *options = &linked->options;
  if (!options->inputs.count)
    q7_report_fatal_error("no input files");
  if (!options->is_relocatable)
    declare_entry(linked);
  Q7_FOR_EACH(name, options->wrapped) {
    redirect_references(linked, *name, q7_format_text("__wrap_%s", *name));
    redirect_references(linked, q7_format_text("__real_%s", *name), *name);
  }
  for (size_t i = 0; i < options->required.count; i++)
    require_symbol(linked, intern_global_symbol(linked, options->required.items[i]));
  for (size_t i = 0; i < options->inputs.count; i++)
    add_input(linked, &options->inputs.items[i]);
  declare_script_symbols(linked, false);
  do
    add_needed_members(linked);
  while (declare_script_symbols(linked, true));
  if (!options->is_relocatable)
    allocate_commons(linked);
}
