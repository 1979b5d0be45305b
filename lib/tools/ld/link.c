#include "lib/tools/ld/link.h"

#include <stdio.h>

void report_warning(const program *linked, const char *message) {
  if (linked->options.has_fatal_warnings)
    q7_report_error("%s", message);
  else
    (void)fprintf(stderr, "q7-ld: warning: %s\n", message);
}

static void lay_out_program(program *linked) {
  match_script_sections(linked);
  mark_live_sections(linked);
  if (linked->has_scripted_layout)
    gather_script_sections(linked);
  else
    gather_sections(linked);
  do {
    if (!linked->has_scripted_layout)
      assign_addresses(linked);
    run_script(linked);
  } while (add_veneers(linked));
  check_references(linked);
  q7_exit_on_error();
  check_script(linked);
  finish_layout(linked);
}

static void link_program(int count, char **arguments) {
  program *linked = Q7_NEW(program, 1);
  if (!parse_options(&linked->options, count, arguments))
    return;
  Q7_FOR_EACH(warning, linked->options.warnings) { report_warning(linked, *warning); }
  load_core(linked);
  read_scripts(linked);
  load_inputs(linked);
  check_cores(linked);
  q7_exit_on_error();
  if (!linked->options.is_relocatable)
    lay_out_program(linked);
  q7_bytes image =
      linked->options.is_relocatable ? build_relocatable_object(linked) : build_image(linked);
  q7_exit_on_error();
  if (linked->options.prints_memory_usage)
    print_memory_usage(linked);
  if (linked->options.map)
    q7_write_file(linked->options.map, describe_layout(linked), 0666);
  q7_write_file(linked->options.output, image, linked->options.is_relocatable ? 0666 : 0777);
}

int q7_run_linker(int count, char **arguments) {
  return q7_run_tool("q7-ld", link_program, count, arguments);
}
