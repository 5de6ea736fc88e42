// C twin of the marked function in matrix.ts.
typedef __INT16_TYPE__ int16_t;

#define N 5
typedef struct { int16_t base[N * N], power[N * N], next[N * N]; } Matrices;

int16_t trace(Matrices *m, int exponent) {
  for (int i = 0; i < N * N; i++) m->base[i] = m->power[i] = i - 9;
  for (int round = 1; round < exponent; round++) {
    for (int i = 0; i < N; i++) {
      for (int j = 0; j < N; j++) {
        int sum = 0;
        for (int k = 0; k < N; k++) sum += m->power[i * N + k] * m->base[k * N + j];
        m->next[i * N + j] = sum + 1;
      }
    }
    for (int i = 0; i < N * N; i++) m->power[i] = m->next[i];
  }
  int total = 0;
  for (int i = 0; i < N; i++) total += m->power[i * N + i];
  return total;
}
