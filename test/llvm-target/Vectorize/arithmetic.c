// What an expression computes picks the instructions, however it is spelled.
// RUN: %clang -O2 -mno-pipeline -S -o - %s | FileCheck %s
// RUN: %same_as_host -O2 "-O3 -g"

#include "Inputs/kernels.h"

// CHECK-LABEL: {{^}}saturating_add:
// CHECK: ivp_addsnx16
KERNEL(saturating_add, s16, s16) {
  EACH {
    int sum = a[i] + b[i];
    if (sum > 32767) sum = 32767;
    else if (sum < -32768) sum = -32768;
    out[i] = sum;
  }
  return 0;
}

// CHECK-LABEL: {{^}}average:
// CHECK: ivp_avgru2nx8
KERNEL(average, u8, u8) {
  EACH out[i] = (1 + b[i] + a[i]) / 2;
  return 0;
}

// CHECK-LABEL: {{^}}distance:
// CHECK: ivp_abssubu2nx8
KERNEL(distance, u8, u8) {
  EACH out[i] = (a[i] > b[i] ? a[i] : b[i]) - (a[i] < b[i] ? a[i] : b[i]);
  return 0;
}

// The rounding term is the pack's, also for an amount that is not constant.
// CHECK-LABEL: {{^}}rounding_pack:
// CHECK: ivp_mulnx16
// CHECK-NOT: ivp_mul{{a|pa}}
// CHECK: ivp_packvrnx48
KERNEL(rounding_pack, s16, s16) {
  EACH out[i] = clamp((a[i] * b[i] + (1 << (p - 1))) >> p, -32768, 32767);
  return 0;
}

// The difference needs nine bits, so it becomes two products of bytes.
// CHECK-LABEL: {{^}}interpolate:
// CHECK: ivp_muluupd2nx8
KERNEL(interpolate, u8, u8) {
  EACH out[i] = a[i] + ((b[i] - a[i]) * b[i + 400] >> 8);
  return 0;
}

// CHECK-LABEL: {{^}}sliding_taps:
// CHECK: ivp_mulus4t2n8xr8
// CHECK: ivp_packvru2nx24
KERNEL(sliding_taps, u8, u8) {
  EACH out[i] = (a[i] + 3 * (a[i + 1] + a[i + 2]) + a[i + 3] + 4) >> 3;
  return 0;
}

// CHECK-LABEL: {{^}}four_ways:
// CHECK: ivp_mul{{us|uu}}q2n8xr8
KERNEL(four_ways, u8, u8) {
  EACH out[i] = (30 * a[3 * i] + 59 * a[3 * i + 1] + 11 * a[3 * i + 2]) >> 7;
  return 0;
}

// 24 bits cannot hold this sum.
// CHECK-LABEL: {{^}}too_wide_for_24:
// CHECK-NOT: nx24
// CHECK: nx48
KERNEL(too_wide_for_24, s16, u8) {
  EACH out[i] = (a[i] * 30000 + b[i] * 30001) >> 9;
  return 0;
}

// The sum wraps at 32 bits before it is shifted, which no accumulator does.
KERNEL(wraps_first, u16, u16) {
  EACH out[i] = clamp(((u32)a[i] * b[i] + (u32)a[i + 1] * b[i + 1]) >> 17, 0, 30000);
  return 0;
}

// CHECK-LABEL: {{^}}requantize:
// CHECK: ivp_packvrn_2x64w
KERNEL(requantize, int, int) {
  EACH {
    int64_t scaled = ((int64_t)a[i] * b[i] + (1 << 30)) >> 31;
    out[i] = scaled > INT32_MAX ? INT32_MAX : scaled < INT32_MIN ? INT32_MIN : scaled;
  }
  return 0;
}

// An amount beyond the packs' range takes the scalar loop.
KERNEL(long_shift, int, int) {
  int shift = 48 + p;
  EACH out[i] = (int64_t)a[i] * b[i] >> shift;
  return 0;
}

// CHECK-LABEL: {{^}}wide_bound:
// CHECK-NOT: n_2x32
// CHECK: ivp_ltu2nx8
KERNEL(wide_bound, u8, u8) {
  int bound = 40 * p - 100;
  EACH out[i] = a[i] > bound ? b[0] : 3;
  return 0;
}

KERNEL(small_gain, s16, s16) {
  int gain = *(const int *)b >> 2 * p >> 10;
  EACH out[i] = (int)((u32)a[i] * gain) >> 9;
  return 0;
}

// CHECK-LABEL: {{^}}rotate_normalize:
// CHECK-DAG: ivp_nsaun_2x32
// CHECK-DAG: ivp_rotrn_2x32
KERNEL(rotate_normalize, u32, u32) {
  EACH {
    int zeros = __builtin_clz(a[i] | 1);
    out[i] = b[i] >> zeros | b[i] << (-zeros & 31);
  }
  return 0;
}

KERNEL(divide, s16, s16) {
  EACH out[i] = a[i] / 7 + (u16)b[i] % 10 + a[i] / p;
  return 0;
}

// The doubling multiply of quantized networks, as their reference code spells it.
// CHECK-LABEL: {{^}}doubling_high:
// CHECK: ivp_mul{{a?}}n_2x32
KERNEL(doubling_high, int, int) {
  EACH {
    int64_t product = (int64_t)a[i] * b[i];
    out[i] = (product + (product >= 0 ? 1 << 30 : 1 - (1 << 30))) / (1LL << 31);
  }
  return 0;
}

// CHECK-LABEL: {{^}}reverse_bits:
// CHECK: ivp_sapos_fp
KERNEL(reverse_bits, u32, u32) {
  EACH out[i] = __builtin_bitreverse32(a[i]) + __builtin_bitreverse8(b[i]) - __builtin_bitreverse16(b[i]);
  return 0;
}

KERNEL(cases, u8, u8) {
  EACH switch (a[i] & 7) {
    case 0: out[i] = 9; break;
    case 3: case 4: out[i] = a[i] + 1; break;
    case 6: out[i] = a[i] >> 2; break;
    default: out[i] = 255 - a[i];
  }
  return 0;
}

// CHECK-LABEL: {{^}}floats:
// CHECK-DAG: ivp_muln_2xf32
// CHECK-DAG: ivp_truncn_2xf32
KERNEL(floats, s16, u8) {
  EACH {
    float v = (a[i] - 100.5f) * 1.25f;
    out[i] = v < 0 ? v / (b[i] + 1) : v;
  }
  return 0;
}

// A quarter of the values are ties, where the two functions differ.
// CHECK-LABEL: {{^}}rounded_to_integers:
// CHECK-NOT: call
// CHECK: ivp_truncn_2xf32
KERNEL(rounded_to_integers, s16, s16) {
  EACH out[i] = __builtin_lrintf(a[i] * 0.25f) - __builtin_lroundf(b[i] * 0.25f);
  return __builtin_lrintf(a[0] * 0.5f) + __builtin_lroundf(b[0] * 0.5f);
}

// The result is the product's rounding error, which is zero unless the sum is fused.
// CHECK-LABEL: {{^}}fused:
// CHECK-NOT: call
// CHECK: ivp_mul{{[as]}}n_2xf32
KERNEL(fused, float, s16) {
  EACH out[i] = __builtin_fmaf(a[i], b[i], -(float)(a[i] * b[i]));
  return 0;
}

// CHECK-LABEL: {{^}}halves:
// CHECK-DAG: ivp_cvtf16n_2xf32_0
// CHECK-DAG: ivp_cvtf32nxf16_0
KERNEL(halves, float, s16) {
  EACH out[i] = (float)(_Float16)(a[i] * 0.37f) * 3.0f;
  return 0;
}
