/* The part of an exported overlay that is the same for every core. */

typedef unsigned long long slot_word;
typedef unsigned __int128 bundle_bits;
#define BITS(high, low) ((bundle_bits)high##ULL << 64 | low##ULL)
typedef struct { slot_word free_bits, word; int opcode; } placement;
typedef struct { int width, min, max, step, bias, table_size; const int *table; } value_map;

static slot_word load_word(const uint32 *buffer) {
  return buffer[0] | (BUFFER_WORDS > 1 ? (slot_word)buffer[1] << 32 : 0);
}

static void store_words(uint32 *buffer, bundle_bits bits) {
  for (int i = 0; i < BUFFER_WORDS; i++)
    buffer[i] = bits >> 32 * i;
}

/* A list of bit positions ends in -1. */
static slot_word extract_bits(const uint32 *buffer, const signed char *bits) {
  slot_word value = 0;
  for (int i = 0; bits[i] >= 0; i++)
    value |= (slot_word)(buffer[bits[i] / 32] >> bits[i] % 32 & 1) << i;
  return value;
}

static void insert_bits(uint32 *buffer, const signed char *bits, slot_word value) {
  for (; *bits >= 0; bits++, value >>= 1)
    buffer[*bits / 32] = (buffer[*bits / 32] & ~(1u << *bits % 32)) | (value & 1) << *bits % 32;
}

static int find_opcode(const placement *next, slot_word word) {
  while (next->opcode != XTENSA_UNDEFINED && (word & ~next->free_bits) != next->word)
    next++;
  return next->opcode;
}

/* Reads no byte after the first that differs, or after the last that the mask covers. */
static int match_bytes(const unsigned char *bytes, bundle_bits mask, bundle_bits pattern) {
  for (; mask; bytes++, mask >>= 8, pattern >>= 8)
    if ((*bytes ^ pattern) & mask & 0xff)
      return 0;
  return 1;
}

static int encode_value(const value_map *map, uint32 *value) {
  long long number = (int)*value;
  for (int i = 0; i < map->table_size; i++)
    if (map->table[i] == number)
      return *value = i, 0;
  if (map->table_size || number < map->min || number > map->max || (number - map->min) % map->step)
    return 1;
  *value = (number - map->bias) / map->step & ((1LL << map->width) - 1);
  return 0;
}

static int decode_value(const value_map *map, uint32 *value) {
  if (map->table_size)
    return *value >= (uint32)map->table_size || (*value = map->table[*value], 0);
  long long lowest = ((long long)(map->step < 0 ? map->max : map->min) - map->bias) / map->step;
  long long number = (lowest + ((*value - lowest) & ((1LL << map->width) - 1))) * map->step + map->bias;
  *value = number;
  return number < map->min || number > map->max;
}

#define DEFINE_WINDOW(n, ...) \
  static const signed char window_##n[] = {__VA_ARGS__}; \
  static uint32 get_field_##n(const xtensa_insnbuf slot) { return extract_bits(slot, window_##n); } \
  static void set_field_##n(xtensa_insnbuf slot, uint32 value) { insert_bits(slot, window_##n, value); }
#define DEFINE_VALUES(n, ...) \
  static const value_map values_##n = {__VA_ARGS__}; \
  static int encode_##n(uint32 *value) { return encode_value(&values_##n, value); } \
  static int decode_##n(uint32 *value) { return decode_value(&values_##n, value); }
#define DEFINE_WORD(n, ...) \
  static void store_##n(xtensa_insnbuf buffer) { store_words(buffer, __VA_ARGS__); }
#define DEFINE_SLOT(n, ...) \
  static const signed char slot_bits_##n[] = {__VA_ARGS__}; \
  static void get_slot_##n(const xtensa_insnbuf bundle, xtensa_insnbuf slot) { \
    store_words(slot, extract_bits(bundle, slot_bits_##n)); } \
  static void set_slot_##n(xtensa_insnbuf bundle, const xtensa_insnbuf slot) { \
    insert_bits(bundle, slot_bits_##n, load_word(slot)); } \
  static int decode_slot_##n(const xtensa_insnbuf slot) { \
    return find_opcode(placements_##n, load_word(slot)); }
#define DEFINE_ORIGIN(n, origin) \
  static int to_offset_##n(uint32 *value, uint32 pc) { *value -= origin; return 0; } \
  static int to_address_##n(uint32 *value, uint32 pc) { *value += origin; return 0; }

/* Fields 0 and 1, and operands 0 and 1, are the link registers of calls. */
static uint32 get_a0(const xtensa_insnbuf slot) { return 0; }
static uint32 get_a8(const xtensa_insnbuf slot) { return 8; }
static void set_nothing(xtensa_insnbuf slot, uint32 value) {}
static int keep_value(uint32 *value) { return 0; }

static xtensa_funcUnit_use memory_unit_uses[] = {{0, 0}, {0, 0}};
static xtensa_sysreg_internal sysregs[] = {
    {"LBEG", 0, 0}, {"LEND", 1, 0}, {"LCOUNT", 2, 0}, {"SAR", 3, 0}, {"THREADPTR", 231, 1}};

/* The options that GNU binutils read, by their indices in the structures of xtensa-dynconfig.h. */
const int xtensa_config_v1[54] = {
    [1] = 1,          /* 16-bit instructions */
    [2] = 1,          /* const16 */
    [3] = 1,          /* abs */
    [4] = 1,          /* addx2, addx4 and addx8 */
    [5] = 1,          /* l32r */
    [16] = 1,         /* hardware loops */
    [17] = 1,         /* THREADPTR */
    [20] = 1,         /* Boolean registers */
    [32] = 1,         /* register windows */
    [33] = 64,        /* address registers */
    [34] = 1,         /* wide branches */
    [44] = 12,        /* log2 of the page size */
    [49] = MAX_BYTES, /* of a bundle */
    [50] = 32,        /* bytes in a fetch line */
    [53] = 1,         /* the number of the call0 ABI; the windowed ABI, which is in use, is 0 */
};
/* The hardware's version is recent enough to need no workaround for errata. */
const int xtensa_config_v2[3] = {0, 281040, 281040};

