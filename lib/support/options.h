/* Command-line parsing with argp. */
#ifndef Q7_LIB_SUPPORT_OPTIONS_H
#define Q7_LIB_SUPPORT_OPTIONS_H

#include <argp.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const struct argp_option *options;
  const char *usage, *description;
  unsigned argp_flags;
  /* Applies one argp key to the settings in state->input. Returns false for an unknown key. */
  bool (*apply_option)(int key, char *value, struct argp_state *state);
} q7_command;

/* Exits after --help, --version or a usage error. */
void q7_parse_command_line(const q7_command *command, int argc, char **argv, void *settings);

/* The decimal `value` of `option`. Anything else is a usage error. */
uint64_t q7_parse_count(struct argp_state *state, const char *option, const char *value,
                        bool must_be_positive);

#endif
