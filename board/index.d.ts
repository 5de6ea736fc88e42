// The module `ichigo/board`: the IchigoJam, as a TypeScript program sees it.
// Each entry names its BASIC word, and `@since` the first firmware that a program using it can be built for.

/**
 * The firmware being built for: 10 for 1.0, up to 16 for 1.6, and 13 for `cake`. Code under a false test of it is left out.
 *
 * ビルド先のファームウェア。1.0 なら 10、1.6 なら 16、`cake` なら 13 です。
 */
export const TARGET: number;
/**
 * The address of the screen, one byte a cell, row by row: 0x900.
 *
 * 画面のアドレス (0x900)。1 マス 1 バイトで、上の行から順に並びます。
 */
export const SCREEN: number;
/**
 * Columns on the screen: 32.
 *
 * 画面の横の文字数 (32)。
 */
export const SCREEN_WIDTH: number;
/**
 * Rows on the screen: 24.
 *
 * 画面の縦の文字数 (24)。
 */
export const SCREEN_HEIGHT: number;
/**
 * The address of the glyphs, 8 bytes a character: 0.
 *
 * 文字パターンのアドレス (0)。1 文字 8 バイトです。
 */
export const GLYPHS: number;
/**
 * The address of the glyphs of characters 0xE0 to 0xFF, which `poke` can change: 0x700.
 *
 * 書き換えられる文字 (0xE0〜0xFF) のパターンのアドレス (0x700)。
 */
export const WRITABLE_GLYPHS: number;

/**
 * Keys for `inkey` and `button`, and directions for `scroll`.
 *
 * `inkey` と `button` のキー、`scroll` の向き。
 */
export enum Key {
  Left = 28,
  Right = 29,
  Up = 30,
  Down = 31,
  Space = 32,
}

/**
 * How `drawPoint` and `drawLine` change a dot.
 *
 * `drawPoint` と `drawLine` の描き方 (消す、描く、反転)。
 */
export enum Pen {
  Erase = 0,
  Draw = 1,
  Flip = 2,
}

// Text

/**
 * Writes the parts with nothing between them, and ends the line. BASIC: `PRINT`.
 *
 * すきまを空けずに並べて表示し、改行します。
 * @since 1.0
 */
export function print(...parts: (string | number | boolean)[]): void;

/**
 * Writes the parts and stays on the line. BASIC: `PRINT`.
 *
 * 並べて表示します。改行はしません。
 * @since 1.0
 */
export function write(...parts: (string | number | boolean)[]): void;

/**
 * The characters with these codes, to print. BASIC: `CHR$`.
 *
 * 文字コードの文字を表示するのに使います。
 * @since 1.0
 */
export function chr(...codes: number[]): string;

/**
 * A number to print, right-aligned in `width` cells. One too long loses its first digits. BASIC: `DEC$`.
 *
 * 数を `width` 桁の右寄せで表示するのに使います。入りきらない上の桁は消えます。
 * @since 1.0
 */
export function dec(value: number, width?: number): string;

/**
 * A number to print in hexadecimal, padded with zeros. BASIC: `HEX$`.
 *
 * 数を 16 進数で表示するのに使います。
 * @since 1.0
 */
export function hex(value: number, digits?: number): string;

/**
 * A number to print in binary, padded with zeros. BASIC: `BIN$`.
 *
 * 数を 2 進数で表示するのに使います。
 * @since 1.0
 */
export function bin(value: number, digits?: number): string;

/**
 * The text in memory to print, up to a 0, a `"` or `length` bytes. BASIC: `STR$`.
 *
 * メモリーにある文字列を表示するのに使います。0 か `"` の手前までです。
 * @since 1.0
 */
export function str(address: number, length?: number): string;

/**
 * The board's code for a character of a constant string: `code("ｱ")` is 0xB1. BASIC: `ASC`.
 *
 * 文字の、IchigoJam での文字コード。`code("ｱ")` は 0xB1 です。
 * @since 1.0
 */
export function code(text: string, index?: number): number;

/**
 * Shows the prompt, or `?`, and waits for a number and Enter. BASIC: `INPUT`.
 *
 * メッセージを表示して、数が入力されるのを待ちます。
 * @since 1.0
 */
export function input(prompt?: string): number;

/**
 * Shows the prompt, or `?`, and gives the text that is typed up to Enter. Backspace takes a character back.
 *
 * メッセージを表示して、Enter までに入力された文字列を返します。
 * @since 1.0
 */
export function inputLine(prompt?: string): string;

// The screen

/**
 * Clears the screen and moves the cursor to the top left. BASIC: `CLS`.
 *
 * 画面を消して、カーソルを左上に戻します。
 * @since 1.0
 */
export function cls(): void;

/**
 * Moves the cursor to column `x` and row `y`, from 0. `showCursor` needs 1.3. BASIC: `LOCATE`.
 *
 * カーソルを横 `x`、縦 `y` の位置に動かします。
 * @since 1.0
 */
export function locate(x: number, y: number, showCursor?: boolean): void;

/**
 * Moves the whole screen one cell, towards `Key.Up`, `Key.Down`, `Key.Left` or `Key.Right`. BASIC: `SCROLL`.
 *
 * 画面全体を 1 マスずらします。向きは `Key.Up` などで指定します。
 * @since 1.0
 */
export function scroll(direction: number): void;

/**
 * The code of the character in a cell, or 0 for an empty one. BASIC: `SCR`.
 *
 * 画面のその位置にある文字のコード。何もなければ 0 です。
 * @since 1.0
 */
export function charAt(x: number, y: number): number;

/**
 * The code of the character under the cursor. BASIC: `SCR`.
 *
 * カーソルの位置にある文字のコード。
 * @since 1.0
 */
export function charAtCursor(): number;

/**
 * The cursor's column. BASIC: `POS`.
 *
 * カーソルの横の位置。
 * @since 1.4
 */
export function cursorX(): number;

/**
 * The cursor's row. BASIC: `POS`.
 *
 * カーソルの縦の位置。
 * @since 1.4
 */
export function cursorY(): number;

/**
 * Columns on the screen in the present video mode. BASIC: `POS`.
 *
 * 今の画面モードでの横の文字数。
 * @since 1.4
 */
export function screenColumns(): number;

/**
 * Rows on the screen in the present video mode. BASIC: `POS`.
 *
 * 今の画面モードでの縦の文字数。
 * @since 1.4
 */
export function screenRows(): number;

/**
 * Draws a dot on a grid of 64 by 48. BASIC: `DRAW`.
 *
 * 横 64、縦 48 の画面に点を描きます。
 * @since 1.4
 */
export function drawPoint(x: number, y: number, pen?: Pen): void;

/**
 * Draws a line on a grid of 64 by 48. BASIC: `DRAW`.
 *
 * 横 64、縦 48 の画面に線を描きます。
 * @since 1.4
 */
export function drawLine(x1: number, y1: number, x2: number, y2: number, pen?: Pen): void;

/**
 * Whether there is a dot, or a character, at a place on the grid of 64 by 48. BASIC: `POINT`.
 *
 * その位置に点や文字があるかどうか。
 * @since 1.4
 */
export function point(x: number, y: number): boolean;

/**
 * Turns the picture off (0) or on (1), inverts it (2, from 1.2) or enlarges it (3 to 8, from 1.2.2).
 * `clockDivider` slows the board to save power, from 1.1. BASIC: `VIDEO`.
 *
 * 画面を消す (0)、つける (1)、反転する (2)、拡大する (3〜8)。
 * @since 1.0
 */
export function video(mode: number, clockDivider?: number): void;

/**
 * Sends the picture to the television (0) or an LCD (1), or swaps them. `contrast` needs 1.4. BASIC: `SWITCH`.
 *
 * テレビ (0) と液晶 (1) を切り替えます。
 * @since 1.2.2
 */
export function switchDisplay(mode?: number, contrast?: number): void;

/**
 * Restores the glyphs of characters 0xE0 to 0xFF. BASIC: `CLP`.
 *
 * 書き換えた文字パターンを元に戻します。
 * @since 1.0
 */
export function resetGlyphs(): void;

// Keys

/**
 * Takes the next key that was pressed, or gives 0. It does not wait. BASIC: `INKEY`.
 *
 * 押されたキーを 1 つ取り出します。なければ 0 です。
 * @since 1.0
 */
export function inkey(): number;

/**
 * Forgets the keys that were pressed. BASIC: `CLK`.
 *
 * たまっているキー入力を捨てます。
 * @since 1.0
 */
export function clearKeys(): void;

/**
 * Whether the board's button, or a `Key`, is down now. 88 is the X key, from 1.4. BASIC: `BTN`.
 *
 * 本体のボタン、または `Key` のキーが今押されているかどうか。
 * @since 1.0
 */
export function button(which?: number): boolean;

/**
 * The keys that are down, as a sum: left 1, right 2, up 4, down 8, space 16, X 32. BASIC: `BTN`.
 *
 * 押されているキーの合計。左 1、右 2、上 4、下 8、スペース 16、X 32。
 * @since 1.4
 */
export function buttons(): number;

/**
 * Chooses the US (0) or the Japanese (1) keyboard. BASIC: `KBD`.
 *
 * キーボードを英語配列 (0) か日本語配列 (1) にします。
 * @since 1.5
 */
export function keyboardLayout(layout: number): void;

// Numbers

/**
 * A random number from 0 to `n` - 1. BASIC: `RND`.
 *
 * 0 以上 `n` 未満の乱数。
 * @since 1.0
 */
export function random(n: number): number;

/**
 * Restarts the random numbers. The same seed gives the same ones. BASIC: `SRND`.
 *
 * 乱数の種を決めます。同じ種なら同じ乱数の並びになります。
 * @since 1.1
 */
export function seedRandom(seed: number): void;

/**
 * 256 times the sine. BASIC: `SIN`.
 *
 * サインの 256 倍。角度は度で指定します。
 * @since 1.4
 */
export function sin(degrees: number): number;

/**
 * 256 times the cosine. BASIC: `COS`.
 *
 * コサインの 256 倍。角度は度で指定します。
 * @since 1.4
 */
export function cos(degrees: number): number;

// Time

/**
 * Waits. 60 frames are a second. From 1.2 a negative number counts scan lines. BASIC: `WAIT`.
 *
 * 待ちます。60 で 1 秒です。
 * @since 1.0
 */
export function wait(frames: number): void;

/**
 * Waits on low power. BASIC: `WAIT`.
 *
 * 電力を節約しながら待ちます。
 * @since 1.2
 */
export function doze(frames: number): void;

/**
 * Frames since `clearTick`. It wraps to 0 after some minutes. BASIC: `TICK`.
 *
 * `clearTick` からの時間。60 で 1 秒です。
 * @since 1.0
 */
export function tick(): number;

/**
 * Scan lines since `clearTick`, about 15,700 a second. BASIC: `TICK`.
 *
 * `clearTick` からの細かい時間。約 15,700 で 1 秒です。
 * @since 1.4
 */
export function fineTick(): number;

/**
 * Sets `tick` to 0. BASIC: `CLT`.
 *
 * `tick` を 0 に戻します。
 * @since 1.0
 */
export function clearTick(): void;

// Sound

/**
 * Starts a beep. A greater `period`, 1 to 255, is lower. BASIC: `BEEP`.
 *
 * 音を鳴らします。`period` (1〜255) が大きいほど低い音です。
 * @since 1.0
 */
export function beep(period?: number, frames?: number): void;

/**
 * Starts a tune such as "T120 CDE2 <C", or with none stops it. It starts in octave 3, and `<` goes up,
 * on every firmware. From 1.2 the tune may be an address. BASIC: `PLAY`.
 *
 * MML で書いた曲を鳴らします。省略すると止めます。`<` で 1 オクターブ上がります。
 * @since 1.0
 */
export function play(tune?: string | number): void;

/**
 * Changes the speed of the tune that is playing. BASIC: `TEMPO`.
 *
 * 鳴っている曲のテンポを変えます。
 * @since 1.0
 */
export function tempo(beatsPerMinute: number): void;

/**
 * Whether a beep or a tune is sounding. BASIC: `SOUND`.
 *
 * 音が鳴っているかどうか。
 * @since 1.0
 */
export function isPlaying(): boolean;

// Memory

/**
 * The byte at an address. BASIC: `PEEK`.
 *
 * メモリーから 1 バイト読みます。
 * @since 1.0
 */
export function peek(address: number): number;

/**
 * Writes bytes from an address on. Leave 0x800 to 0x8FF, which hold the variables, and the program alone.
 * BASIC: `POKE`.
 *
 * メモリーに書き込みます。0x800〜0x8FF (変数) とプログラムには書かないでください。
 * @since 1.0
 */
export function poke(address: number, ...bytes: number[]): void;

/**
 * Copies bytes one by one, upwards from the two addresses. A `length` that turns out negative copies nothing. BASIC: `COPY`.
 *
 * メモリーを、アドレスの小さいほうから順にコピーします。
 * @since 1.0
 */
export function copy(to: number, from: number, length: number): void;

/**
 * Copies bytes one by one, downwards from the two addresses. A `length` that turns out negative copies nothing. BASIC: `COPY`.
 *
 * メモリーを、アドレスの大きいほうから順にコピーします。
 * @since 1.0
 */
export function copyBackward(toLast: number, fromLast: number, length: number): void;

/**
 * The length of the text in memory, up to a 0 or a `"`. BASIC: `LEN`.
 *
 * メモリーにある文字列の長さ。0 か `"` の手前までです。
 * @since 1.0
 */
export function textLength(address: number): number;

/**
 * Calls machine code, which differs between the board's processors. BASIC: `USR`.
 *
 * マシン語を呼び出します。
 * @since 1.0
 */
export function usr(address: number, argument?: number): number;

// Pins

/**
 * Turns the LED on or off. BASIC: `LED`.
 *
 * LED をつけたり消したりします。
 * @since 1.0
 */
export function led(on: boolean | number): void;

/**
 * Sets OUT1 to OUT6. From 1.1, pin 7 is the LED and 8 to 11 are IN1 to IN4. BASIC: `OUT`.
 *
 * OUT 端子の 1 つをオンかオフにします。
 * @since 1.0
 */
export function writePin(pin: number, high: boolean | number): void;

/**
 * Sets all the OUT pins at once. OUT1 is the lowest bit. BASIC: `OUT`.
 *
 * OUT 端子をまとめて設定します。OUT1 が最下位ビットです。
 * @since 1.0
 */
export function writePins(bits: number): void;

/**
 * Whether IN1 to IN4 is high. From 1.1, 5 to 8 are OUT1 to OUT4, 9 the button, 10 and 11 OUT5 and OUT6. BASIC: `IN`.
 *
 * IN 端子の 1 つがオンかどうか。
 * @since 1.0
 */
export function readPin(pin: number): boolean;

/**
 * All the IN pins at once. IN1 is the lowest bit. A build for 1.0 gives IN1 to IN4 only. BASIC: `IN`.
 *
 * IN 端子をまとめて読みます。IN1 が最下位ビットです。
 * @since 1.0
 */
export function readPins(): number;

/**
 * Turns an OUT pin into an input. BASIC: `OUT`.
 *
 * OUT 端子を入力に切り替えます。
 * @since 1.1
 */
export function useAsInput(outPin: number): void;

/**
 * Turns an OUT pin into an input with a pull-up resistor. BASIC: `OUT`.
 *
 * OUT 端子をプルアップ付きの入力に切り替えます。
 * @since 1.2.2
 */
export function useAsPullUpInput(outPin: number): void;

/**
 * Puts every pin back as it is at power-on. BASIC: `CLO`.
 *
 * すべての端子を電源を入れたときの状態に戻します。
 * @since 1.2
 */
export function resetPins(): void;

/**
 * The voltage, 0 to 1023 for 0 to 3.3 V, on the button's pin or on IN2 (2). Pins 5 to 9 need 1.1. BASIC: `ANA`.
 *
 * 端子の電圧。0〜3.3 V が 0〜1023 になります。
 * @since 1.0
 */
export function analog(pin?: number): number;

/**
 * Sends pulses on OUT2 to OUT5, in units of 0.01 ms. The period is 2000 unless given. BASIC: `PWM`.
 *
 * OUT2〜OUT5 にパルスを出します。単位は 0.01 ミリ秒です。
 * @since 1.1
 */
export function pwm(pin: number, width: number, period?: number): void;

/**
 * Sets the voltage of pin 9 or 10, 0 to 1023 for 0 to 3.3 V. BASIC: `DAC`.
 *
 * 端子 9 か 10 に電圧を出します。0〜1023 が 0〜3.3 V です。
 * @since 1.5
 */
export function dac(pin: number, level: number): void;

/**
 * Lights `count` WS2812B LEDs on the LED pin. Each takes three elements: green, red and blue. BASIC: `WS.LED`.
 *
 * フルカラー LED を光らせます。1 個につき緑、赤、青の 3 要素を使います。
 * @since 1.4
 */
export function rgbLeds(colours: readonly number[] | Int16Array | Uint8Array, count: number, repeat?: number): void;

// Other devices

/**
 * An address in memory, or an array. An Int16Array has two bytes for each element, the low one first.
 *
 * メモリーのアドレスか配列。Int16Array は 1 要素が 2 バイトで、下位バイトが先です。
 */
export type Bytes = number | Uint8Array | Int8Array | Int16Array | readonly number[];

/**
 * Sends the command in memory to an I2C device, reads its answer into memory, and tells whether that worked.
 * BASIC: `I2CR`.
 *
 * I2C 機器にコマンドを送り、返事をメモリーに読み込みます。成功すると true です。
 * @since 1.0
 */
export function i2cRead(device: number, command: Bytes, commandLength: number, to: Bytes, length: number): boolean;

/**
 * Sends the command and then the data in memory to an I2C device, and tells whether that worked. BASIC: `I2CW`.
 *
 * I2C 機器にコマンドとデータを送ります。成功すると true です。
 * @since 1.0
 */
export function i2cWrite(device: number, command: Bytes, commandLength: number, from: Bytes, length: number): boolean;

/**
 * Reads from an I2C device with no command, and tells whether that worked. BASIC: `I2CR`.
 *
 * コマンドなしで I2C 機器から読み込みます。成功すると true です。
 * @since 1.2.2
 */
export function i2cReceive(device: number, to: Bytes, length: number): boolean;

/**
 * Writes to an I2C device with no command, and tells whether that worked. BASIC: `I2CW`.
 *
 * コマンドなしで I2C 機器に送ります。成功すると true です。
 * @since 1.2.2
 */
export function i2cSend(device: number, from: Bytes, length: number): boolean;

/**
 * Chooses what the serial port sends (0 nothing, 1 text, 2 text and screen codes) and whether it listens.
 * BASIC: `UART`.
 *
 * シリアルの送信と受信のしかたを決めます。
 * @since 1.1
 */
export function uart(sendMode: number, receiveMode?: number): void;

/**
 * Sets the serial speed. 0 is 115200, and from 1.1, -1 is 57600 and -2 is 38400. `i2cKilohertz` needs 1.3.
 * BASIC: `BPS`.
 *
 * シリアルの通信速度を決めます。0 は 115200 です。
 * @since 1.0
 */
export function baudRate(rate: number, i2cKilohertz?: number): void;

/**
 * Takes a number from a sakura.io module. BASIC: `IOT.IN`.
 *
 * sakura.io モジュールから数を受け取ります。
 * @since 1.3
 */
export function iotReceive(): number;

/**
 * Sends a number through a sakura.io module. BASIC: `IOT.OUT`.
 *
 * sakura.io モジュールで数を送ります。
 * @since 1.3
 */
export function iotSend(value: number): void;

/**
 * Sends bytes from memory through a sakura.io module. BASIC: `IOT.OUT`.
 *
 * sakura.io モジュールでメモリーの内容を送ります。
 * @since 1.4
 */
export function iotSendBytes(address: number, length: number, now?: boolean): void;

// The system

/**
 * Ends the program. BASIC: `END`.
 *
 * プログラムを終了します。
 * @since 1.0
 */
export function exit(): never;

/**
 * Restarts the board. BASIC: `RESET`.
 *
 * 本体を再起動します。
 * @since 1.1
 */
export function reset(): never;

/**
 * Powers down until the button is pressed, and then runs the program in slot 0. BASIC: `SLEEP`.
 *
 * ボタンが押されるまで休止し、そのあと 0 番のプログラムを実行します。
 * @since 1.0
 */
export function sleep(): never;

/**
 * Loads the program saved in a slot and runs it. BASIC: `LRUN`.
 *
 * 保存してあるプログラムを読み込んで実行します。
 * @since 1.0
 */
export function runSlot(slot: number, line?: number): never;

/**
 * Saves this program in a slot, replacing what is there. BASIC: `SAVE`.
 *
 * このプログラムを保存します。その番号にあったものは消えます。
 * @since 1.0
 */
export function saveSlot(slot: number): void;

/**
 * Keeps one number, such as a high score, when the power is off. The program must name its slots with `@slots`, and the
 * first is written. Flash wears out, so save after a game and never in a loop.
 *
 * ハイスコアなどの数を 1 つ、電源を切っても残します。`@slots` で指定した最初のスロットに書き込みます。フラッシュには寿命があるので、ループの中では使わないでください。
 * @since 1.0
 */
export function saveValue(value: number): void;

/**
 * The number that `saveValue` last kept, or 0.
 *
 * `saveValue` で最後に残した数です。まだなければ 0 です。
 * @since 1.0
 */
export function savedValue(): number;

/**
 * Lists the saved programs. One number is the last slot to list; two need 1.1. BASIC: `FILES`.
 *
 * 保存してあるプログラムの一覧を表示します。
 * @since 1.0
 */
export function listSlots(first?: number, last?: number): void;

/**
 * The slot that was last loaded or saved. BASIC: `FILE`.
 *
 * 最後に読み書きしたプログラムの番号。
 * @since 1.0
 */
export function currentSlot(): number;

/**
 * Bytes of program memory that are not in use. BASIC: `FREE`.
 *
 * プログラム領域の残りのバイト数。
 * @since 1.0
 */
export function freeBytes(): number;

/**
 * The running firmware's number, such as 14323. From 1.4, `detail` 1 is the platform, 2 the keyboard
 * and 3 the language. BASIC: `VER`.
 *
 * 動いているファームウェアのバージョン番号。
 * @since 1.0
 */
export function version(detail?: number): number;

/**
 * Shows (1) or hides (2) the board's `OK` and error messages. BASIC: `OK`.
 *
 * `OK` やエラーの表示を出す (1)、出さない (2)。
 * @since 1.3
 */
export function messageMode(mode: number): void;

/**
 * Prints the board's memory map. BASIC: `HELP`.
 *
 * メモリーマップを表示します。
 * @since 1.0
 */
export function showMemoryMap(): void;
