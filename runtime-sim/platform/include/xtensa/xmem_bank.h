/* Allocates the data RAM that the program's sections leave free. It needs no initialization. */
#ifndef _XTENSA_XMEM_BANK_H
#define _XTENSA_XMEM_BANK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  XMEM_BANK_OK = 0,
  XMEM_BANK_ERR_ALLOC_FAILED = -1,
  XMEM_BANK_ERR_INVALID_ARGS = -2
} xmem_bank_status_t;

/* NULL on failure. `__alignment` is a power of two, and `__status` may be NULL. */
void *xmem_bank_alloc(int32_t __bank, size_t __size, uint32_t __alignment,
                      xmem_bank_status_t *__status);

/* A `__bank` of -1 stands for the bank that holds `__pointer`. */
xmem_bank_status_t xmem_bank_free(int32_t __bank, void *__pointer);

#ifdef __cplusplus
}
#endif

#endif
