#include "driver.h"
int fan(int16_t *rows, int x, int y);

void entry(int value, uint8_t *base) {
  for (int at = 0; at < 16; at++) CELLS[at] = 0;
  for (int start = 2; start < 14; start += 3) show(fan(CELLS, start, 15 - start));
}
