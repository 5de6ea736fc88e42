// C twin of the marked function in distance.ts. It uses int wherever nothing can wrap.
typedef __INT16_TYPE__ int16_t;

static int min(int a, int b) { return a < b ? a : b; }

int editDistance(int16_t *first, int length, int16_t seed) {
  int16_t *second = first + 30, *row = first + 60;
  for (int i = 0; i < length; i++) {
    seed = seed * 25173 + 13849;
    first[i] = (seed >> 8) & 3;
    second[i] = (seed >> 12) & 3;
  }
  for (int j = 0; j <= length; j++) row[j] = j;
  for (int i = 1; i <= length; i++) {
    int diagonal = row[0];
    row[0] = i;
    for (int j = 1; j <= length; j++) {
      const int changed = diagonal + (first[i - 1] == second[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = min(min(changed, diagonal + 1), row[j - 1] + 1);
    }
  }
  return row[length];
}
