// Many struct arguments on the stack compile quickly, and arrive intact beside one that memcpy
// copies.
// RUN: timeout 60 %clang -O0 %s -o %t && %sim %t
// RUN: timeout 60 %clang -O2 %s -o %t && %sim %t

typedef struct {
  int words[30];
} small;
typedef struct {
  int words[300];
} large;

__attribute__((weak)) int sum_last_words(small a, small b, small c, small d, large e, small f,
                                         small g, small h, small i, small j, small k) {
  return a.words[29] + b.words[29] + c.words[29] + d.words[29] + e.words[299] + f.words[29] +
         g.words[29] + h.words[29] + i.words[29] + j.words[29] + k.words[29];
}

small s[10];
large l = {.words[299] = 1024};

int main(void) {
  for (int i = 0; i < 10; i++)
    s[i].words[29] = 1 << i;
  return sum_last_words(s[0], s[1], s[2], s[3], l, s[4], s[5], s[6], s[7], s[8], s[9]) != 2047;
}
