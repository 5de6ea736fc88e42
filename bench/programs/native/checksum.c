// C twin of the marked function in checksum.ts. It uses int wherever nothing can wrap.
typedef __INT16_TYPE__ int16_t;
typedef __UINT8_TYPE__ uint8_t;

static const uint8_t BITS[] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};

int16_t checksum(uint8_t *screen, int length, int step) {
  for (int i = 0; i < length; i++) screen[i] = (i * step) ^ (i >> 3);
  int16_t crc = -1;
  int ones = 0;
  for (int i = 0; i < length; i++) {
    const int byte = screen[i];
    ones += BITS[byte & 15] + BITS[byte >> 4];
    crc ^= byte << 8;
    for (int bit = 0; bit < 8; bit++) crc = crc < 0 ? (crc << 1) ^ 0x1021 : crc << 1;
  }
  return crc ^ ones;
}
