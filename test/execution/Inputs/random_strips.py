#!/usr/bin/env python3
"""Prints a seeded C program of row kernels: random_strips.py SEED FUNCTION_COUNT.

Each kernel runs at many widths, with separate, equal, overlapping and interleaved arrays. On the Q7 some kernels
use intrinsics; the host runs their scalar equivalent."""
import random
import sys

PROLOGUE = """#include <stdint.h>
#include <stdio.h>
#ifdef __XTENSA__
#include <xtensa/tie/xt_ivpn.h>
#endif
typedef struct { void *in, *out; int width, height, in_pitch, out_pitch; void *plane; } tile;
static uint32_t memory[4096];
static void check_kernel(void (*kernel)(const tile *), int size, int allows_overlap) {
  static const int widths[] = {1, 31, 64, 65, 128, 130, 200, 256, 280};
  for (int index = 0; index < 4096; index++) memory[index] = index * 2654435761u;
  for (int trial = 0; trial < (allows_overlap ? 45 : 9); trial++) {
    int width = (widths[trial % 9] + size - 1) / size, layout = trial / 9, pitch = width + trial % 2 * 3;
    char *in = (char *)memory + 2048 + trial % 5 * size, *out = in + 8000;
    tile t = {in, out, width, 8 + trial % 4, pitch, pitch};
    if (layout == 1) t.out = in;
    if (layout == 2) t.out = in + 2 * pitch * size;
    if (layout == 3) t.out = in + pitch * size, t.in_pitch = t.out_pitch = 2 * pitch;
    if (layout == 4) t.out_pitch = trial % 2 ? -pitch : width / 2;
    t.plane = (char *)t.out + (trial % 4 ? width / 2 : width / 4) * size;
    kernel(&t);
    if (trial % 3 < 2) continue;
    uint32_t hash = 0;
    for (int index = 0; index < 4096; index++) hash += (memory[index] ^ memory[index] >> 15) * (2 * index + 1);
    printf("%x\\n", (unsigned)hash);
    for (int index = 0; index < 4096; index++) memory[index] = index * 2654435761u + hash;
  }
}"""
STREAM_ROW = """
#ifdef __XTENSA__
    const xb_vec2Nx8U *source = (const void *)(in + y * in_pitch);
    xb_vec2Nx8U *destination = (void *)(out + y * out_pitch), data;
    valign load = IVP_LA2NX8U_PP(source), store = IVP_ZALIGN();
    for (int x = 0; x < width; x += 64) {
      %s;
      IVP_SAV2NX8U_XP(IVP_MAXU2NX8(data, 99), store, destination, width - x);
    }
    IVP_SAPOS2NX8U_FP(store, destination);
#else
    for (int x = 0; x < width; x++) out[y * out_pitch + x] = in[y * in_pitch + x] > 99 ? in[y * in_pitch + x] : 99;
#endif"""
STREAM_LOADS = ["IVP_LA2NX8U_IP(data, load, source)", "IVP_LAV2NX8U_XP(data, load, source, width - x)"]


def generate_kernel(generator, index):
    uses_intrinsics = generator.random() < 0.2
    bits = 8 if uses_intrinsics else generator.choice([8, 8, 16, 32])
    radius = generator.randrange(3)
    terms = [f"in[(y + {generator.randint(-radius, radius)}) * in_pitch + x + {generator.randint(-radius, radius)}]"
             f" * {generator.randint(1, 5)}u" for _ in range(generator.randint(1, 5))]
    if generator.random() < 0.3:
        terms = [f"in[(y + {row}) * in_pitch + x + {column}]" for row in (-1, 0, 1) for column in (-1, 1)]
    terms += generator.choice([[], [], ["x"], ["y"], ["(x & 1 ? y & 1 : in[x])"], ["in[x]"],
                               ["out[y * out_pitch + x]"]])
    bound = generator.choice(["width", "width", "width", "t->width", "32"])
    row = (STREAM_ROW % generator.choice(STREAM_LOADS) if uses_intrinsics else
           f"for (int x = 0; x < {bound}; x++) out[y * out_pitch + x] = {' + '.join(terms)};")
    if not uses_intrinsics and generator.random() < 0.2:
        # A second output plane, which lies within the rows of the first or between them.
        row = (f"for (int x = 0; x < width / 2; x++) out[y * out_pitch + x] = {terms[0]},"
               " plane[y * out_pitch + x] = in[y * in_pitch + x];")
    height = generator.choice(["height", "t->height"])
    if not uses_intrinsics and generator.random() < 0.3:
        row = row.replace("in_pitch", "t->in_pitch").replace("out_pitch", "t->out_pitch")
    print(f"""__attribute__((noinline)) void kernel{index}(const tile *t) {{
  uint{bits}_t *in = t->in, *out = t->out, *plane = t->plane;
  int width = t->width, height = t->height, in_pitch = t->in_pitch, out_pitch = t->out_pitch;
  for (int y = 0; y < {height}; y++) {{ {row}
  }}
}}""")
    return f"check_kernel(kernel{index}, {bits // 8}, {int(not uses_intrinsics)});"


def main():
    generator = random.Random(int(sys.argv[1]))
    print(PROLOGUE)
    calls = [generate_kernel(generator, index) for index in range(int(sys.argv[2]))]
    print("int main(void) {", *calls, "}", sep="\n")


if __name__ == "__main__":
    main()
