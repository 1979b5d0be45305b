#include "lib/support/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>

static const q7_command *current_command;

static error_t dispatch_option(int key, char *value, struct argp_state *state) {
  return current_command->apply_option(key, value, state) ? 0 : ARGP_ERR_UNKNOWN;
}

void q7_parse_command_line(const q7_command *command, int argc, char **argv, void *settings) {
  current_command = command;
  struct argp parser = {.options = command->options,
                        .parser = dispatch_option,
                        .args_doc = command->usage,
                        .doc = command->description};
  argp_parse(&parser, argc, argv, command->argp_flags, NULL, settings);
}

uint64_t q7_parse_count(struct argp_state *state, const char *option, const char *value,
                        bool must_be_positive) {
  char *end;
  errno = 0;
  uint64_t count = strtoull(value, &end, 10);
  if (!isdigit((unsigned char)*value) || *end || errno || (must_be_positive && !count))
    argp_error(state, "%s needs a %s number, not '%s'", option,
               must_be_positive ? "positive" : "whole", value);
  return count;
}
