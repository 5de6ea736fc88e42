#include "driver.h"
int escapes(int limit);

void entry(int value, uint8_t *base) {
  for (int limit = 10; limit <= 30; limit += 10) show(escapes(limit));
}
