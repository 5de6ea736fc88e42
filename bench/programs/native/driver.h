// What the C twins' drivers use of the board. A driver makes the same calls as the TypeScript, and prints each result.
typedef __INT16_TYPE__ int16_t;
typedef __UINT8_TYPE__ uint8_t;

#define ROUTINE(entry) ((void (*)(int))(unsigned)*(volatile unsigned short *)(entry))
#define CELLS ((int16_t *)(base + 0x800))

static void show(int value) {
  ROUTINE(0xc6)(value);
  ROUTINE(0xc4)('\n');
}
