/* Has something for each option of options.tsv to change. Its status is 0. */
enum color { RED };
struct padded {
  char letter;
  int number;
};
const int sizes[] = {sizeof(enum color), sizeof(struct padded)};
int tentative, zero = 0;
float ratio;
const char *file_name = __FILE__;

__attribute__((weak)) void fill_bytes(char *bytes) { bytes[0] = 1; }
__attribute__((weak)) int get_first(const int *values, int index) { return values[index] + index; }
static int add_one(int value) { return value + 1; }
float scale_ratio(float x, float y) { return x / 3 * y + ratio; }

void select_action(int action) {
  switch (action) {
  case 0:
    fill_bytes((char *)&zero);
    break;
  case 1:
    tentative = 7;
    break;
  case 2:
    ratio = 2;
    break;
  case 3:
    file_name = 0;
    break;
  case 4:
    zero = 9;
  }
}

int main(void) {
  char bytes[32];
  fill_bytes(bytes);
  for (int i = 0; i < bytes[0]; i++)
    tentative += get_first(&zero, i);
  return add_one(tentative) != bytes[0];
}
