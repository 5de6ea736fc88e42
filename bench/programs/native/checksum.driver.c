#include "driver.h"
int16_t checksum(uint8_t *screen, int length, int step);

void entry(int value, uint8_t *base) {
  for (int step = 1; step <= 3; step++) show(checksum(base + 0x900, 256 * step, step * 37));
}
