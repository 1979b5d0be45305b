/* Three image filters. Each computes `width` by `height` pixels, and reads a halo around them. */
#ifndef KERNELS_H
#define KERNELS_H

#include <stdint.h>

/* `source` and `destination` point at pixel (0, 0); the halo is at negative indices. */
typedef void kernel_function(const uint8_t *restrict source, int source_pitch,
                             uint8_t *restrict destination, int destination_pitch, int width,
                             int height);

kernel_function demosaic_to_luma; /* halo of 1; `height` is even */
kernel_function apply_gaussian;   /* halo of 2 */
kernel_function detect_edges;     /* halo of 1 */

#endif
