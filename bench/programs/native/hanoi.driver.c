#include "driver.h"
int solve(void *towers, int discs);

void entry(int value, uint8_t *base) {
  for (int discs = 6; discs <= 10; discs += 2) show(solve(CELLS, discs));
}
