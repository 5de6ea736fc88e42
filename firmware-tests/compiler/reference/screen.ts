/** As much of the screen as `charAt` needs: characters and new lines, and no other control code. */
export const [COLUMNS, ROWS] = [32, 24];

const NEW_LINE = 10;

export class Screen {
  x = 0;
  y = 0;
  readonly #cells = new Uint8Array(COLUMNS * ROWS);

  clear(): void {
    this.#cells.fill(0);
    this.locate(0, 0);
  }

  locate(x: number, y: number): void {
    this.x = Math.max(0, Math.min(x, COLUMNS - 1));
    this.y = Math.max(0, Math.min(y, ROWS - 1));
  }

  at(x: number, y: number): number {
    return x >= 0 && x < COLUMNS ? (this.#cells[y * COLUMNS + x] ?? 0) : 0;
  }

  put(byte: number): void {
    if (byte !== NEW_LINE) this.#cells[this.y * COLUMNS + this.x++] = byte;
    if (byte !== NEW_LINE && this.x < COLUMNS) return;
    if (this.y === ROWS - 1) this.#cells.copyWithin(0, COLUMNS).fill(0, -COLUMNS);
    this.locate(0, this.y + 1);
  }
}
