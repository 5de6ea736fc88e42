// C twin of the marked function in sort.ts. It uses int wherever nothing can wrap.
typedef __INT16_TYPE__ int16_t;

int sortAndSearch(int16_t *values, int count, int16_t seed) {
  for (int i = 0; i < count; i++) {
    seed = seed * 25173 + 13849;
    values[i] = seed >> 6;
  }
  for (int i = 1; i < count; i++) {
    const int value = values[i];
    int at = i;
    while (at > 0 && values[at - 1] > value) {
      values[at] = values[at - 1];
      at--;
    }
    values[at] = value;
  }
  int found = 0;
  for (int wanted = -100; wanted < 100; wanted++) {
    int low = 0;
    int high = count;
    while (low < high) {
      const int middle = (low + high) >> 1;
      if (values[middle] < wanted) low = middle + 1;
      else high = middle;
    }
    found += low;
  }
  return found;
}
