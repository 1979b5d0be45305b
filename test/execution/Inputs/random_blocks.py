"""Compares seeded random block loops with the host's results.

usage: random_blocks.py DIRECTORY FIRST_SEED COUNT [FLAG...]

Every array begins or ends at a guard page, and an output without restrict may overlap an input or the table.
Prints, for each shape, how many functions have a loop that is vectorized as one block.
"""
import random
import sys

from commands import compare_with_host

BATCH = 40
TYPES = ["int8_t", "uint8_t", "uint8_t", "int16_t", "int16_t", "uint16_t", "int32_t"]
SHAPES = ["one_pass", "two_passes", "shortcut", "row_pointers", "in_place", "conditional_store", "reduction",
          "constant_table", "difference"]
ROW_INDICES = ["i * {elements} + k", "i * pitch + k", "i * pitch + k", "i * 32 + k", "i * 40 + k", "k - i * 16"]
OTHER_INDICES = ["k * {trips} + i", "k * pitch + i", "k * 32 + i", "k * 20 - i", "i * pitch + 2 * k", "i * 16 - k"]


def format_element(array, index, position):
    return f"{array}[{index.replace('k', str(position))}]"


def generate_butterflies(rng, inputs, prefix):
    """Returns declarations that mix the inputs without signed overflow, and an expression for each result."""
    names = [f"{prefix}0_{k}" for k in range(len(inputs))]
    text = "".join(f"uint32_t {name} = {value}; " for name, value in zip(names, inputs))
    for stage in range(1, rng.choice([2, 3, 3, 4])):
        order = rng.sample(names, len(names))
        names = [f"{prefix}{stage}_{k}" for k in range(len(names))]
        for k, name in enumerate(names):
            first, second = order[k], order[(k ^ 1) % len(order)]
            value = rng.choice([f"{first} {'+-'[k % 2]} {second}"] * 8 + [
                f"(int)({first} * {rng.randrange(6000)} - {second} * 2217 + 900) >> 9", f"{first} * 2 + {second}",
                f"{first} + ({second} != 0)", f"(int){first} > (int){second} ? {first} : {second} ^ i"])
            text += f"uint32_t {name} = {value}; "
    return text, names


def generate_constant_table(rng):
    """Returns a table that is a clamp or an absolute value, perhaps but for one entry, and a format for a lookup."""
    low, high, center = rng.randrange(-20, 5), rng.randrange(6, 20), rng.randrange(20, 44)
    entries = rng.choice([[min(max(index - center, low), high) for index in range(64)]] * 2
                         + [[abs(index - center) for index in range(64)]])
    entries[rng.choice([63, 63, 62, 0, 30])] -= rng.choice([0, 0, 7])
    return (f"static const {rng.choice(TYPES)} entries[] = {{{', '.join(map(str, entries))}}}; ",
            rng.choice(["entries[{} & 63]", "(entries + 32)[(int8_t){} >> 2]", "entries[63 - ({} & 31)]"]))


def generate_difference(rng, first, second):
    """The operands may have any type, so their difference can be wider than both."""
    first, second = f"(int16_t){first}", f"({rng.choice(TYPES[:-1])}){second}"
    return rng.choice([f"{first} - {second} {rng.choice(['<', '<=', '>', '>='])} {rng.choice([0, 0, 1, -1])} ? 5 : i",
                       f"clamp((int8_t)pitch * 99 - (__builtin_abs({first} - {second}) >> (pitch & 7)), 0, 9999)",
                       f"(uint32_t){first} < (uint32_t){second} ? (uint32_t){first} : (uint32_t){second}"])


def generate_function(seed):
    rng = random.Random(seed)
    shape = SHAPES[seed % len(SHAPES)]
    trips, elements = rng.choice([4, 4, 8, 8, 8, 16, 5, 12]), rng.choice([4, 4, 8, 8, 3, 6, 1 + ("pass" not in shape)])
    if shape == "two_passes":
        trips = elements = rng.choice([4, 4, 8, 6])
    out_index, a_index, b_index = (index.format(trips=trips, elements=elements) for index in (
        rng.choice(ROW_INDICES + OTHER_INDICES * (shape != "row_pointers")),
        *rng.choices(ROW_INDICES + OTHER_INDICES, k=2)))
    if shape == "shortcut":
        b_index = rng.choice([f"k * {trips} + i", f"i * {elements} + k", b_index])
    loop, positions = f"for (int i = 0; i < {trips}; i++) ", range(elements)
    outputs = [f"row[{k}]" if shape == "row_pointers" else format_element("out", out_index, k) for k in positions]
    left, right = ([format_element(array, index, k) for k in positions]
                   for array, index in (("a", a_index), ("b", b_index)))
    operator = rng.choice(["*", "-"] + [""] * (shape != "shortcut"))
    inputs = [f"1U * {x} {operator} {y}" if operator else x
              for x, y in zip(outputs if shape == "in_place" else left, right)]
    if shape == "difference":
        inputs = [generate_difference(rng, x, y) for x, y in zip(left, right)]
    prologue = ""
    if shape == "two_passes":
        text, results = generate_butterflies(rng, inputs, "x")
        first, second = rng.sample([f"i * {trips} + k", f"k * {trips} + i"], 2)
        stores = "".join(f"{format_element('local', first, k)} = {results[k]}; " for k in positions)
        prologue = f"{rng.choice(['int', 'int16_t'])} local[{trips * trips}]; {loop}{{ {text}{stores}}} "
        inputs = [format_element("local", second, k) for k in positions]
    text, results = generate_butterflies(rng, inputs, "y")
    narrowing = rng.choice(["{}", "{}", "(int)({} + 4) >> 3", "clamp((int){} >> 2, 0, 255)", "table[{} >> 3 & 1023]"])
    if shape == "constant_table":
        prologue, narrowing = generate_constant_table(rng)
    stores = [f"{output} = {narrowing.format(result)}; " for output, result in zip(outputs, results)]
    if shape == "conditional_store":
        stores = [rng.choice(["", f"if ({results[0]} & 4) ", f"if ({results[-1]} & 1) "]) + store for store in stores]
    body = text + "".join(rng.sample(stores, elements))
    if shape == "reduction":
        body = text + "".join(f"sum += {result} ^ {result} >> 7; " for result in results)
    if shape == "shortcut":
        fill = "".join(f"{output} = first; " for output in outputs)
        condition = " && ".join(f"!{element}" for element in left[1:])
        body = f"if ({condition}) {{ uint32_t first = {inputs[0]}; {fill}continue; }} {body}"
    if shape == "row_pointers":
        body = f"__typeof__(*out) *row = rows[i]; {body}"
    aliasing = ", 1" if shape == "row_pointers" else rng.choice(["restrict, 0", ", 1"])
    return shape, (f"BLOCK({seed}, {rng.choice(TYPES)}, {rng.choice(TYPES)}, {aliasing}, {int(shape == 'shortcut')}, "
                   f"{trips}, {elements}, {out_index}, {a_index}, {b_index}, "
                   f"uint32_t sum = 0; {prologue}{loop}{{ {body}}} return sum;)")


def format_source(seeds, lines):
    calls = " ".join(f"run{seed}();" for seed in seeds)
    return "\n".join(['#include "blocks.h"', *lines, f"int main(void) {{ {calls} }}", ""])


sys.exit(compare_with_host(generate_function, format_source, BATCH, "as one block", "vectorized",
                           flags=["-fno-strict-aliasing"]))
