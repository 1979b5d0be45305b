// RUN: %clang -O2 -mno-flix -S -o - %s | FileCheck %s
// RUN: %clang -Os -mno-flix -S -o - %s | FileCheck %s --check-prefix=SMALL

int visit(int);

// CHECK-LABEL: compare:
// CHECK-NOT: extui
// CHECK: bnez
int compare(const unsigned char *a, const unsigned char *b) {
  while (*a && *a == *b)
    a++, b++;
  return *a - *b;
}

// The earlier sample and the gain reach the multiply from other blocks.
// CHECK-LABEL: delay:
// CHECK-NOT: mull
// CHECK: mul16s
// CHECK-NOT: mull
// CHECK: .size
int delay(const volatile short *in, const short *gains, int n) {
  int gain = gains[0] >> 1, earlier = 0, sum = 0;
  while (n--) {
    sum ^= earlier * gain;
    earlier = *in;
  }
  return sum;
}

// This one can outgrow 16 bits.
// CHECK-LABEL: power:
// CHECK-NOT: mul16
// CHECK: .size
int power(const volatile short *in, int n) {
  int product = *in;
  while (n--)
    product *= *in;
  return product;
}

// CHECK-LABEL: visit_all:
// CHECK-NOT: addx4
// CHECK: .size
void visit_all(int *p, int n) {
  for (int i = 0; i < n; i++)
    p[i] = visit(p[i]);
}

// SMALL-LABEL: both:
// SMALL-NEXT: # %bb.0
// SMALL-NEXT: entry
// SMALL-NEXT: blti a2, 1
// SMALL: blti a3, 4
void both(int a, int b) {
  if (a > 0 && b > 3)
    visit(0);
}
