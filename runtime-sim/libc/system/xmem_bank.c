/* A first-fit allocator. Each block has a header in front, and the list is sorted by address. */
#include <xtensa/xmem_bank.h>

typedef struct block_header {
  struct block_header *next;
  uintptr_t end;
} block_header;

extern char _memmap_seg_dram0_0_end[], _memmap_seg_dram0_0_max[], _memmap_seg_dram1_0_end[],
    _memmap_seg_dram1_0_max[];

enum { BANK_COUNT = 2 };
static struct {
  char *start, *end;
  block_header *first_block;
} banks[BANK_COUNT] = {{_memmap_seg_dram0_0_end, _memmap_seg_dram0_0_max, NULL},
                       {_memmap_seg_dram1_0_end, _memmap_seg_dram1_0_max, NULL}};

static void *allocate_block(int32_t bank, size_t size, uintptr_t alignment) {
  uintptr_t gap_start = (uintptr_t)banks[bank].start;
  for (block_header **link = &banks[bank].first_block;; link = &(*link)->next) {
    uintptr_t gap_end = *link ? (uintptr_t)*link : (uintptr_t)banks[bank].end,
              address = (gap_start + sizeof(block_header) + alignment - 1) & -alignment;
    if (address <= gap_end && size <= gap_end - address) {
      block_header *header = (block_header *)address - 1;
      *header = (block_header){*link, address + size};
      *link = header;
      return header + 1;
    }
    if (!*link)
      return NULL;
    gap_start = (*link)->end;
  }
}

void *xmem_bank_alloc(int32_t bank, size_t size, uint32_t alignment, xmem_bank_status_t *status) {
  void *pointer = NULL;
  xmem_bank_status_t result = XMEM_BANK_ERR_INVALID_ARGS;
  if ((uint32_t)bank < BANK_COUNT && alignment && !(alignment & (alignment - 1))) {
    pointer = allocate_block(bank, size, alignment < sizeof(void *) ? sizeof(void *) : alignment);
    result = pointer ? XMEM_BANK_OK : XMEM_BANK_ERR_ALLOC_FAILED;
  }
  if (status)
    *status = result;
  return pointer;
}

xmem_bank_status_t xmem_bank_free(int32_t bank, void *pointer) {
  for (int32_t i = 0; i < BANK_COUNT; i++)
    for (block_header **link = &banks[i].first_block; *link; link = &(*link)->next)
      if (*link + 1 == pointer && (bank == i || bank == -1)) {
        *link = (*link)->next;
        return XMEM_BANK_OK;
      }
  return XMEM_BANK_ERR_INVALID_ARGS;
}
