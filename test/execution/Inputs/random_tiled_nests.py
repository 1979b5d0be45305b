"""Compares seeded random contractions, transpositions, other whole nests and early exits with the host.

usage: random_tiled_nests.py DIRECTORY FIRST_SEED COUNT [FLAG...]

Every array begins or ends at a guard page, and an output without restrict may overlap an input.
Prints, for each shape, how many nests got a tiled or collapsed version.
"""
import random
import sys

from commands import compare_with_host

BATCH = 50
NARROW_TYPES = ["int8_t", "int8_t", "uint8_t", "uint8_t", "int16_t", "uint16_t"]
TYPES = ["int8_t", "uint8_t", "int16_t", "uint16_t", "int32_t", "uint32_t"]


def emit_loop(index, count):
    return f"for (int {index} = 0; {index} < {count}; {index}++) "


def generate_contraction(rng, is_dot_product=False, is_in_memory=False):
    """Returns the element types and counts of out, a and b, and the function body."""
    types = [rng.choice(TYPES[2:] if is_in_memory else TYPES), rng.choice(NARROW_TYPES), rng.choice(NARROW_TYPES)]
    rows = rng.choice(["m", "m", "m", "1", "6"])
    columns, depth = rng.choice(["n", "n", "n", "n", "64", "20"]), rng.choice(["k", "k", "k", "k", "72"])
    height, width = rng.choice([("1", "1"), ("1", "1"), ("3", "1"), ("r", "1"), ("2", "2"), ("3", "3"), ("r", "r")])
    pixel_pitch = rng.choice([depth, depth, f"({depth} + 3)"])
    left = f"a[(y * ({rows} + {width}) + i + x) * {pixel_pitch} + z]"
    tap = f"((y * {width} + x) * {depth} + z)"
    right = f"b[j * {height} * {width} * {depth} + {tap}]" if is_dot_product else f"b[{tap} * {columns} + j]"
    left = rng.choice([left] * 5 + [f"({left} + p)", f"({left} - 7)"] * ("8" in types[1]))
    right = rng.choice([right] * 7 + [f"({right} - p)"] * ("8" in types[2]))
    product = "1U * " + " * ".join(rng.sample([left, right], 2))
    reduction = emit_loop("y", height) + emit_loop("x", width) + emit_loop("z", depth)
    pitch = rng.choice([columns] * 4 + [f"({columns} + 5)", "r"])
    element = f"out[i * {pitch} + j]"
    if is_in_memory:
        body = f"{reduction}{emit_loop('j', columns)}{element} += {product};"
    elif rng.random() < 0.3:
        initialization = rng.choice([f"{element} = 0;", f"{element} = p;", ""])
        body = f"{emit_loop('j', columns)}{{ {initialization} {reduction}{element} += {product}; }}"
    else:
        bias = "c[j]" if columns == "n" else "p"
        initial = rng.choice(["0", "0", bias, element, "1U * i * p + j"])
        result = rng.choice(["s", "(int)s >> 7", "clamp((int)(s + 128) >> 8, -128, 127)", f"s ^ {bias}",
                             f"{element} + s", f"(int64_t)(int)s * {bias} >> 35", "s / (p | 1)"])
        body = (f"{emit_loop('j', columns)}{{ {rng.choice(['uint32_t'] * 5 + ['uint16_t'])} s = {initial}; "
                f"{reduction}s += {product}; {element} = {result}; }}")
    if pitch == columns and not is_in_memory and body.count(element) == 1 and rng.random() < 0.5:
        body = body.replace(element, "*out++") if f"{element} = " in body else body
    counts = [f"{rows} ? ({rows} - 1) * {pitch} + {columns} : 0",
              f"({height} * ({rows} + {width}) - 1) * {pixel_pitch}", f"{height} * {width} * {depth} * {columns}"]
    return types, counts, emit_loop("i", rows) + body


def generate_dot_product(rng):
    return generate_contraction(rng, is_dot_product=True)


def generate_memory_accumulation(rng):
    return generate_contraction(rng, is_in_memory=True)


def generate_transposition(rng):
    rows, columns = rng.choice([("(m + 20)", "(n + 40)"), ("m", "n"), ("(m + 32)", "64")])
    input_pitch, output_pitch = rng.choice([columns, f"({columns} + r)"]), rng.choice([rows, f"({rows} + r - 2)"])
    loops = "".join(rng.sample([emit_loop("i", rows), emit_loop("j", columns)], 2))
    counts = [f"{columns} * {rows} ? ({columns} - 1) * {output_pitch} + {rows} : 0", f"{rows} * {input_pitch}", "0"]
    return [rng.choice(TYPES)] * 3, counts, f"{loops}out[j * {output_pitch} + i] = a[i * {input_pitch} + j];"


def generate_contiguous_rows(rng):
    width, planes = rng.choice(["n", "n", "3", "8", "24"]), rng.choice(["1", "r"])
    index = f"(z * m + i) * {width} + j"
    value = rng.choice([f"1U * a[{index}] + b[{index}]", f"a[{index}] ^ a[{index} + {width}]",
                        f"1U * out[{index}] + a[{index}] * 3U", f"a[{index}] ^ j", f"a[{index}] ^ b[0]",
                        f"a[{index}] > b[{index}] ? a[{index} + {width}] : p", f"a[{index}] ^ b[j]"])
    body = f"{emit_loop('z', planes)}{emit_loop('i', 'm')}{emit_loop('j', width)}out[{index}] = {value};"
    count = f"{planes} * m * {width}"
    return [rng.choice(TYPES) for _ in range(3)], [count, f"{count} + {width}", count], body


def generate_column_recurrence(rng):
    pitch = rng.choice(["n", "n", "(n + r - 2)"])
    row, previous_row = rng.choice([("(i + 1)", "i"), ("(m - 1 - i)", "(m - i)")])
    element, previous = f"[{row} * {pitch} + j]", f"[{previous_row} * {pitch} + j]"
    initial = rng.choice(["0", "b[j]", "j", "out[j]", f"out[m * {pitch} + j]"])
    update = rng.choice([f"out{element} = s += 1U * a{element} * 3;",
                         f"out{element} = s += (1U * a{element} - s) >> 2;",
                         f"out{element} = s; s = 1U * a{element} + t + i; t = a{element};",
                         f"out{element} = 1U * out{previous} + a{element};", f"out{element} = s ^= out{element};",
                         f"out{element} = a{element} ^ b[j];", f"out{element} ^= s;"])
    state = rng.choice(["uint8_t", "uint16_t", "uint32_t"])
    body = f"if (n > 1) {emit_loop('j', 'n')}{{ {state} s = {initial}, t = p; {emit_loop('i', 'm')}{{ {update} }} }}"
    count = f"n > 1 ? m * {pitch} + n : 0"
    return [rng.choice(TYPES) for _ in range(3)], [count, count, "n"], body


def generate_requantization(rng):
    """The shift differs for each channel, and takes every valid amount."""
    shift = rng.choice(["shifts[j]", "shifts[j]", "(shifts[j] + 31)"])
    half = rng.choice([f"(1LL << ({shift} - 1))"] * 4 + [f"(1LL << {shift} / 2)", "0"])
    scaled = f"(int)(((int64_t)a[i * n + j] * (b[j] | 1) + {half}) >> {shift})"
    body = (f"{rng.choice(['int', 'int8_t'])} shifts[n + 1]; "
            f"{emit_loop('j', 'n')}shifts[j] = 1 + (uint32_t)c[j] % 63 - {31 * ('31' in shift)}; "
            f"{emit_loop('i', 'm')}{emit_loop('j', 'n')}"
            f"out[i * n + j] = {rng.choice([scaled, f'clamp({scaled}, -128, 127)'])};")
    return [rng.choice(TYPES), rng.choice(["int32_t", "int32_t", "int16_t"]), "int32_t"], ["m * n", "m * n", "n"], body


def generate_convolution(rng):
    """NHWC with OHWI or HWIO weights, or NCHW with OIHW. Taps in the padding, or past a limit, may be skipped."""
    layout = rng.choice(["OHWI", "HWIO", "OIHW"])
    types = [rng.choice(TYPES), rng.choice(NARROW_TYPES), rng.choice(NARROW_TYPES)]
    window, stride = rng.choice(["3", "3", "2", "5", "r"]), rng.choice([1, 1, 2])
    width, outputs = ("(n % 140)", "(m % 11)") if layout == "OIHW" else ("(m % 11)", "(n % 80)")
    height = rng.choice(["2", "r", "r"])
    inputs = rng.choice(["(k % 70)", "(k % 70)", "3", "16"])
    skipping = rng.choice([None, None, "padding", "padding", "limit"])
    in_height, in_width = (f"(({size} - 1) * {stride} + {'1' if skipping == 'padding' else window})"
                           for size in (height, width))
    row, column = (f"({index} * {stride} + {tap}{' - 1' * (skipping == 'padding')})" for index, tap in ("hy", "ix"))
    left = (f"a[(z * {in_height} + {row}) * {in_width} + {column}]" if layout == "OIHW" else
            f"a[({row} * {in_width} + {column}) * {inputs} + z]")
    right = {"OHWI": f"b[((j * {window} + y) * {window} + x) * {inputs} + z]",
             "HWIO": f"b[((y * {window} + x) * {inputs} + z) * {outputs} + j]",
             "OIHW": f"b[((j * {inputs} + z) * {window} + y) * {window} + x]"}[layout]
    left = rng.choice([left] * 3 + [f"({left} + p)"] * ("8" in types[1]))
    right = rng.choice([right] * 5 + [f"({right} - 3)"] * ("8" in types[2]))
    condition = {None: "1", "limit": "y < 1",
                 "padding": f"{row} >= 0 && {row} < {in_height} && {column} >= 0 && {column} < {in_width}"}[skipping]
    taps, channels = f"{emit_loop('y', window)}{emit_loop('x', window)}if ({condition}) ", emit_loop("z", inputs)
    reduction = channels + taps if layout == "OIHW" else taps + channels
    element = (f"out[(j * {height} + h) * {width} + i]" if layout == "OIHW" else
               f"out[(h * {width} + i) * {outputs} + j]")
    loops = [emit_loop("j", outputs), emit_loop("h", height), emit_loop("i", width)]
    loops = "".join(rng.choice([loops if layout == "OIHW" else loops[1:] + loops[:1]] * 3 + [rng.sample(loops, 3)]))
    body = rng.choice([f"{{ uint32_t s = c[j]; {reduction}s += 1U * {left} * {right}; {element} = s >> 3; }}"] * 4 +
                      [f"{reduction}{element} += 1U * {left} * {right};"])
    # The array of weights ends with the last tap that is read.
    skipped_rows = {"OHWI": inputs, "HWIO": f"{inputs} * {outputs}", "OIHW": "1"}[layout] if skipping == "limit" else 0
    weight_count = f"{window} * ({window} * {inputs} * {outputs} - ({window} - 1) * {skipped_rows})"
    return types, [f"{height} * {width} * {outputs}", f"{width} ? {in_height} * {in_width} * {inputs} : 0",
                   f"{outputs} ? {weight_count} : 0"], loops + body


def generate_window_reduction(rng):
    """Pooling, depthwise convolution and the like, over a window of run-time size."""
    types = [rng.choice(TYPES), rng.choice(NARROW_TYPES + TYPES[4:]), rng.choice(NARROW_TYPES)]
    stride, channels = rng.choice(["1", "2", "r"]), rng.choice(["n", "n", "n", "40"])
    width = f"(m * {stride} + r)"
    left, right = f"a[((h + y) * {width} + i * {stride} + x) * {channels} + j]", f"b[(y * r + x) * {channels} + j]"
    state, initial, update = rng.choice([
        ("uint32_t", "0", f"s += {left}"), ("uint32_t", "p", f"s += 1U * {left} * {right}"),
        ("uint32_t", "i ^ j", f"s += (1U * {left} + p) * {right}"), ("uint16_t", "0", f"s = s * 3U ^ {left}"),
        (types[1], "0", f"s = {left} > s ? {left} : s"), ("uint32_t", "0", f"s += 1U * {left} * b[y * r + x]"),
        ("uint32_t", "0", f"s += {left} > {right} ? 1U * {left} - {right} : x + y")])
    element = f"out[(h * m + i) * {channels} + j]"
    result = rng.choice(["s", f"s + {element}", "(int)s / (p ? 2 * p : 1)", "(int)s % (p ? 2 * p : 1)",
                         "s * 2654435761U / (c[0] | 1U)", "s % (r * r)"])
    taps = emit_loop("y", "r") + emit_loop("x", "r") + rng.choice(
        [""] * 4 + ["if (i + x >= 1 && h + y < 2) ", "if (j + x - y > 0 && j + 2 * x < n - 1) ",
                    "if (1U * j - x - p < n) ", "if (j + x != 5) "])
    body = rng.choice([f"{{ {state} s = {initial}; {taps}{update}; {element} = {result}; }}"] * 4 +
                      [f"{{ {element} = {initial}; {taps}{{ {state} s = {element}; {element} = {update}; }} }}"])
    loops = [emit_loop("h", "(4 - r)"), emit_loop("i", "m"), emit_loop("j", channels)]
    return (types, [f"(4 - r) * m * {channels}", f"3 * {width} * {channels}", f"r * r * ({channels} + 1)"],
            "".join(rng.choice([loops, rng.sample(loops, 3)])) + body)


def generate_float_product(rng):
    """The rounding of each sum depends on the order of its terms."""
    left, right = rng.choice(["a[i * k + z]", "a[z * m + i]"]), rng.choice(["b[j * k + z]"] * 3 + ["b[z * n + j]"])
    term, element = f"(float){left} * (float){right}", "out[i * n + j]"
    body = rng.choice([f"{{ float s = c[j]; {emit_loop('z', 'k')}s += {term}; {element} = s > 0 ? s : 1; }}",
                       f"{{ {element} = 0; {emit_loop('z', 'k')}{element} += {term}; }}"])
    loops = "".join(rng.sample([emit_loop("i", "m"), emit_loop("j", "n")], 2))
    return ["float", rng.choice(["int16_t", "int32_t"]), "int32_t"], ["m * n", "m * k", "n * k"], loops + body


def generate_product_form(rng):
    """Matrix products through pointers, a row of sums, or parameters in a struct."""
    types = [rng.choice(TYPES[2:]), rng.choice(NARROW_TYPES), rng.choice(NARROW_TYPES)]
    rows, columns, depth = emit_loop("i", "m"), emit_loop("j", "n"), emit_loop("z", "k")
    product, initial = "1U * a[i * k + z] * b[z * n + j]", rng.choice(["0", "c[j]", "p", "1U * c[j] * i"])
    width = rng.choice(["n", "n", "n", "n - (r == 1)"])
    result = rng.choice(["sums[j]", "(sums[j] >> 5) + c[j]", "sums[j] ^ sums[0]"])
    body = rng.choice([
        f"{rows}{{ __auto_type right = b; {columns}{{ __auto_type left = a; uint32_t s = 0; "
        "for (int z = k; z > 0; z--) s += 1U * *left++ * *right++; *out++ = s >> 4; } a += k; }",
        f"{rows}{{ {columns}{{ __auto_type right = b + j; uint32_t s = 0; "
        f"{depth}s += 1U * a[z] * *right, right += n; *out++ = s; }} a += k; }}",
        f"if (n <= 300) {rows}{{ uint32_t sums[300]; {columns}sums[j] = {initial}; "
        f"{depth}{emit_loop('j', width)}sums[j] += {product}; {columns}out[i * n + j] = {result}; }}",
        f"{rows}{{ {emit_loop('j', width)}out[i * n + j] = {initial}; {depth}{columns}out[i * n + j] += {product}; }}",
        "struct { const int32_t *bias; int pitch; } fields = {c, n}, *layer = m && n ? &fields : 0; "
        f"__asm__(\"\" : \"+r\"(layer) : : \"memory\"); {rows}{columns}{{ uint32_t s = layer->bias[j]; "
        f"{depth}s += 1U * a[i * k + z] * b[z * layer->pitch + j]; out[i * n + j] = s; }}"])
    return types, ["m * n", "m * k", "n * k"], body


def generate_early_exit(rng):
    """One loop with an early exit and stores or reductions. The output may be ahead of the input or behind it."""
    types = [rng.choice(TYPES)] * 2 + [rng.choice(TYPES)]
    source = rng.choice(["a", "a", "out"])
    exit_test = "if (" + rng.choice(["(@[i] & 255) == 7", "@[i] == (p & 127)", "(@[i + 1] & 255) == 9",
                                     "((@[i] ^ last) & 255) == 5", "(@[i] & 127) == 3 && b[i] & 1"]) + ") break;"
    destination = rng.choice(["out[i]", "out[i]", "out[i + 1]", "shifted[i]"])
    effect = rng.choice(["s += 1U * @[i] * b[i];", "s = (uint32_t)@[i] > s ? @[i] : s;", "s += @[i] > b[i];",
                         f"{destination} = @[i] ^ 1;", f"s += {destination} = 1U * @[i] + b[i];",
                         f"if (b[i] & 1) {destination} = @[i];", "s = s * 3 + @[i];"])
    loop = rng.choice(["for (i = 0; i < n; i++)", "for (i = 0; i < n; i++)", "for (i = n - 1; i >= 0; i--)"])
    statements = " ".join(rng.sample([exit_test, effect], 2))
    body = (f"uint32_t s = p; __auto_type shifted = out + (p & 127); {types[1]} last = 0; int i; {loop} "
            f"{{ {types[1]} current = @[i]; {statements} last = current; }} out[n + 128] = s + i;")
    return types, ["n + 129", "n + 1", "n"], body.replace("@", source)


GENERATORS = [generate_contraction, generate_contraction, generate_dot_product, generate_memory_accumulation,
              generate_transposition, generate_contiguous_rows, generate_column_recurrence, generate_requantization,
              generate_convolution, generate_convolution, generate_window_reduction, generate_float_product,
              generate_product_form, generate_early_exit]


def generate_function(seed):
    rng = random.Random(seed)
    generate_nest = GENERATORS[seed % len(GENERATORS)]
    types, counts, body = generate_nest(rng)
    aliasing = rng.choice(["restrict, 0", "restrict, 0", ", 1"])
    return (generate_nest.__name__.removeprefix("generate_"),
            f"NEST({seed}, {', '.join(types)}, {aliasing}, {', '.join(counts)}, {body})")


def format_source(seeds, lines):
    calls = " ".join(f"run{seed}();" for seed in seeds)
    return "\n".join(['#include "tiled-nests.h"', *lines, f"int main(void) {{ {calls} }}", ""])


sys.exit(compare_with_host(generate_function, format_source, BATCH, "remark: (?:tiled|collapsed)", "versioned",
                           flags=["-fno-strict-aliasing", "-ffp-contract=off"]))
