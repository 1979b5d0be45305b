/* Loads and stores. Data shorter than a vector is in its low bytes. */
#ifndef Q7_LIB_SEMANTICS_MEMORY_H
#define Q7_LIB_SEMANTICS_MEMORY_H

INLINED u8x64 read_vector(const void *bytes, uint32_t size) {
  union {
    u8x64 whole;
    u8x32 half;
    uint64_t element;
  } data = {{0}};
  __builtin_memcpy(&data, bytes, size);
  /* Going through the value's own type keeps it in a host register. */
  if (size <= 8)
    return (u64x8){data.element};
  if (size == 64)
    return data.whole;
  return LANES_FROM((u8x32){0}, data.half, 64, 0, 1);
}

INLINED u8x64 load(q7_context *unit, q7_address at, uint32_t size) {
  return read_vector(q7_access_memory(unit, at, size, size), size);
}

INLINED u8x64 load_unaligned(q7_context *unit, q7_address at) {
  return read_vector(q7_access_memory(unit, at, 64, 1), 64);
}

INLINED void store(q7_context *unit, q7_address at, u8x64 data, uint32_t size) {
  __builtin_memcpy(q7_access_memory(unit, at, size, size), &data, size);
}

/* The bytes that `enables` picks, out of `size` at an address that is a multiple of it. */
INLINED void store_bytes(q7_context *unit, q7_address at, u8x64 data, uint32_t size,
                         uint64_t enables) {
  if (!enables)
    return;
  uint32_t first = __builtin_ctzll(enables), end = 64 - __builtin_clzll(enables);
  uint8_t *bytes = (uint8_t *)q7_access_memory(unit, at + first, end - first, 1) - first;
#ifdef Q7_NATIVE_MEMORY
  for (uint32_t i = first; i < end && i < size; i++)
    if (enables >> i & 1)
      bytes[i] = data[i];
#else
  data = blend(enables, data, read_vector(bytes, size));
  __builtin_memcpy(bytes, &data, size);
#endif
}

INLINED void store_masked(q7_context *unit, q7_address at, u8x64 data, uint32_t size,
                          uint64_t enables) {
  q7_access_memory(unit, at, 0, size);
  store_bytes(unit, at, data, size, enables);
}

/* In memory, a mask has one bit for each lane. */
INLINED uint64_t load_mask(q7_context *unit, q7_address at, uint32_t size) {
  uint64_t mask = ((u64x8)load(unit, at, size))[0];
  for (uint32_t bytes = size; bytes < 8; bytes *= 2)
    mask = double_bits(mask);
  return mask;
}

INLINED void store_mask(q7_context *unit, q7_address at, uint64_t mask, uint32_t size) {
  for (uint32_t bytes = size; bytes < 8; bytes *= 2)
    mask = extract_even_bits(mask);
  store(unit, at, (u8x64)(u64x8){mask}, size);
}

/* Streams of loads. While the pointer is inside a line, the alignment register holds that line. */

INLINED u8x64 prime_stream(q7_context *unit, q7_address at) {
  return read_vector(q7_read_line(unit, at & -(q7_address)64), 64);
}

INLINED u8x64 load_stream(q7_context *unit, u8x64 *held, q7_address *pointer, int32_t size,
                          int32_t step) {
  q7_address at = *pointer;
  uint32_t offset = at % 64;
  if (size)
    q7_access_memory(unit, at, size, 1);
  u8x64 next = prime_stream(unit, at + 63);
  u8x64 data = funnel_shift(next, *held, offset ? offset : 64);
  if (offset == 0 || (int64_t)offset + step >= 64)
    *held = next;
  *pointer = at + step;
  return data & unpack_mask(make_prefix_mask(size, 1));
}

/* Streams of stores. Once a stream has crossed into a line, the alignment register holds the start
   of that line. That is never all 64 bytes, so the last one says whether it has crossed. */

enum { HAS_CROSSED = 63 };

INLINED void store_stream(q7_context *unit, u8x64 *held, q7_address *pointer, u8x64 data,
                          int32_t size) {
  uint32_t offset = *pointer % 64, end = offset + size;
  q7_address line = *pointer - offset;
  uint64_t earlier = make_prefix_mask(offset, 1);
  bool has_crossed = (*held)[HAS_CROSSED];
  u8x64 rotated = funnel_shift(data, data, 64 - offset), merged = blend(earlier, *held, rotated);
  *pointer += size;
  if (end >= 64 || !has_crossed)
    store_bytes(unit, line, merged, 64,
                make_prefix_mask(end, 1) & (has_crossed ? ALL_LANES : ~earlier));
  if (end >= 64 || has_crossed) {
    *held = end >= 64 ? rotated : merged;
    (*held)[HAS_CROSSED] = true;
  }
}

INLINED void flush_stream(q7_context *unit, u8x64 *held, q7_address at) {
  if ((*held)[HAS_CROSSED])
    store_bytes(unit, at - at % 64, *held, 64, make_prefix_mask(at % 64, 1));
  *held = (u8x64){0};
}

/* Gathers and scatters. Lanes go in ascending order, so the highest of equal offsets wins. */

typedef struct {
  q7_address base;
  u8x64 offsets;
  uint32_t lane_bytes, size;
} element_list;

INLINED element_list make_element_list(q7_address base, u16x32 offsets, uint32_t size) {
  return (element_list){base, offsets, 2, size};
}
INLINED element_list make_element_list(q7_address base, u32x16 offsets, uint32_t size) {
  return (element_list){base, offsets, 4, size};
}

/* The element of the lane that starts at this byte. A 32-bit offset wraps like an address. */
INLINED void *access_element(q7_context *unit, const element_list *list, int byte) {
  int32_t offset = 0;
  __builtin_memcpy(&offset, (const char *)&list->offsets + byte, list->lane_bytes);
  q7_record_element(unit, list->base + offset, list->size);
  return q7_access_memory(unit, list->base + offset, list->size, list->size);
}

INLINED u8x64 gather(q7_context *unit, element_list list, uint64_t mask) {
  u8x64 data = {0};
  for (mask = keep_lowest_bits(mask, list.lane_bytes); mask; mask &= mask - 1) {
    int byte = __builtin_ctzll(mask);
    __builtin_memcpy((char *)&data + byte, access_element(unit, &list, byte), list.size);
  }
  return data;
}

INLINED void scatter(q7_context *unit, element_list list, uint64_t mask, u8x64 data) {
  for (mask = keep_lowest_bits(mask, list.lane_bytes); mask; mask &= mask - 1) {
    int byte = __builtin_ctzll(mask);
    __builtin_memcpy(access_element(unit, &list, byte), (const char *)&data + byte, list.size);
  }
}

INLINED void scatter_increment(q7_context *unit, element_list list, uint64_t mask) {
  typedef uint16_t __attribute__((may_alias)) counter;
  for (mask = keep_lowest_bits(mask, list.lane_bytes); mask; mask &= mask - 1)
    ++*(counter *)access_element(unit, &list, __builtin_ctzll(mask));
}

#endif
