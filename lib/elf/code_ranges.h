/* The symbols of an ELF file by location, and the data and padding inside its code sections. */
#ifndef Q7_LIB_ELF_CODE_RANGES_H
#define Q7_LIB_ELF_CODE_RANGES_H

#include "lib/elf/object.h"

/* An object's sections all start at address 0, so here a location is a section and an address.
   In a program the section is always 0. */
typedef uint64_t q7_location;

static inline q7_location q7_make_location(const q7_object *object, size_t section,
                                           uint32_t address) {
  return (object->header.e_type == ET_REL ? (q7_location)section << 32 : 0) | address;
}

/* A symbol, or a span of data or padding. */
typedef struct {
  q7_location at;
  uint32_t order; /* among those at one location */
  uint32_t size;
  bool is_padding;
  const char *name;
} q7_code_range;
typedef Q7_LIST(q7_code_range) q7_code_ranges;

/* These two are sorted by location. */
q7_code_ranges q7_find_labels(const q7_object *object);
q7_code_ranges q7_find_data_ranges(const q7_object *object);

/* The number of ranges that start before the location. */
size_t q7_count_ranges_before(const q7_code_ranges *list, q7_location at);

#endif
