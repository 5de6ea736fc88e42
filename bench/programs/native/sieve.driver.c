#include "driver.h"
int widestGap(uint8_t *composite, int limit);

void entry(int value, uint8_t *base) {
  for (int limit = 80; limit <= 200; limit += 40) show(widestGap((uint8_t *)CELLS, limit));
}
