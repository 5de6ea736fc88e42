/**
 * What JavaScript cannot do by itself. Each entry is a program and the BASIC that a person would write for it. In
 * both, `n` is a number that the compiler cannot know: 2.
 */
export type Twin = readonly [typeScript: string, basic: string, since?: string];

export const DEVICES: Readonly<Record<string, Twin>> = {
  "cls, locate and scroll": [
    `cls(); locate(n, n + 1); write("AB"); scroll(Key.Up); scroll(Key.Left); scroll(Key.Right); scroll(29 + n); locate(0, 9);`,
    `CLS:LC N,N+1:?"AB";:SCROLL 0:SCROLL 3:SCROLL 1:SCROLL 2:LC 0,9`,
  ],
  "reading the screen": [
    `cls(); const before = charAt(n, 0); write("ABC"); locate(1, 0); const under = charAtCursor(); poke(SCREEN + 32, 90); locate(0, 5); print(before, under, charAt(n, 0), charAt(0, 1));`,
    `CLS:?"ABC";:LC 1,0:POKE #920,90:LC 0,5:?0;66;67;90`,
  ],
  "a cell is read before it is printed over": [
    `cls(); write("AB"); locate(0, 0); print(chr(charAt(1, 0)), chr(charAt(0, 0)), peek(SCREEN));`,
    `CLS:?"AB";:LC 0,0:?"BA65"`,
  ],
  "locate with a cursor": [`locate(n, 9, false); write("A");`, `LC N,9,0:?"A";`, "1.3"],
  "the cursor and the screen's size": [
    `locate(n, 7); const x = cursorX(); write("ab"); print(x, cursorX(), cursorY(), screenColumns(), screenRows());`,
    `LC N,7:?"ab";2;4;7;32;24`,
    "1.4",
  ],
  dots: [
    `cls(); drawPoint(n, 20); drawLine(0, 30, 9, 30 + n); drawPoint(0, 30, Pen.Erase); drawLine(0, 20, 5, 20, Pen.Flip); print(+point(n, 20), +point(3, 20));`,
    `CLS:DRAW N,20:DRAW 0,30,9,32:DRAW 0,30,0:DRAW 0,20,5,20,2:?0;1`,
    "1.4",
  ],
  video: [`video(n - 2);`, `VIDEO 0`],
  "large video": [`video(n + 1, 1);`, `VIDEO 3,1`, "1.2.2"],
  switchDisplay: [`switchDisplay(n - 1);`, `SWITCH 1`, "1.2.2"],
  glyphs: [
    `poke(WRITABLE_GLYPHS, n); resetGlyphs(); print(peek(WRITABLE_GLYPHS), peek(GLYPHS + 65 * 8 + n));`,
    `CLP:?PEEK(#700);PEEK(522)`,
  ],
  clearKeys: [`wait(n); clearKeys(); print(inkey());`, `WAIT N:CLK:?INKEY()`],
  button: [`print(+button(), +button(Key.Left), +button(28 + n), +button(Key.Space));`, `?0;1;0;1`],
  buttons: [`print(buttons(), +button(88));`, `?17;0`, "1.4"],
  keyboardLayout: [`keyboardLayout(n - 2); print(version(n));`, `KBD 0:?0`, "1.5"],
  "sin and cos": [`print(sin(n * 45), cos(n * 90), sin(30), cos(n));`, `?256;-256;SIN(30);COS(2)`, "1.4"],
  "wait and tick": [
    `clearTick(); const before = tick(); wait(n * 50); print((tick() - before) / 10, tick() / 10);`,
    `?10;10`,
  ],
  doze: [`clearTick(); doze(n * 50); print(tick() / 10);`, `CLT:WAIT 100,0:?TICK()/10`, "1.2"],
  fineTick: [`clearTick(); wait(n * 20); print(fineTick() / 3000);`, `?3`, "1.4"],
  beep: [`beep(n * 10, 200);`, `BEEP 20,200`],
  "a plain beep": [`beep(); write(+isPlaying()); wait(30); print(+isPlaying());`, `?1;0`],
  "stopping a tune": [`play("C1"); write(+isPlaying()); play(); print(+isPlaying());`, `?1;0`],
  tempo: [`play("CDEFG"); tempo(n * 120); wait(100); print(+isPlaying());`, `?0`],
  "a tune in memory": [`poke(0x700, 67 + n, 49, 0); play(0x700);`, `POKE #700,69,49,0:PLAY #700`, "1.2"],
  "the LED": [`led(n);`, `LED 1`],
  "the LED, by a condition": [`led(true); led(n > 5); writePin(1, n);`, `OUT 1,1`],
  "OUT pins": [`writePins(n + 8); writePin(n, false); writePin(n + 1, n > 0); writePin(5, -n);`, `OUT 28`],
  "IN pins": [`print(+readPin(1), +readPin(n), +readPin(3), readPins() & 15);`, `?0;1;1;14`],
  "an OUT pin as an input": [`useAsInput(n - 1); print(+readPin(5));`, `OUT 1,-1:?1`, "1.1"],
  "an OUT pin with a pull-up": [`useAsPullUpInput(n); print(+readPin(6));`, `OUT 2,-2:?1`, "1.2.2"],
  resetPins: [`writePins(7); resetPins(); writePin(n, true);`, `OUT 2`, "1.2"],
  analog: [`print(analog(n), analog());`, `?700;1023`],
  pwm: [`pwm(n, 150); pwm(3, n, 1000);`, `PWM 2,150:PWM 3,2,1000`, "1.1"],
  dac: [`dac(9, n * 100);`, `DAC 9,200`, "1.5"],
  rgbLeds: [
    `const other = [9, n], colours = [1, 2, 3, 4, 5, 6]; colours[n] = other[n - 1]++; rgbLeds(colours, n, 3); print(other[1]);`,
    `LET[0],1,2,2,4,5,6:WS.LED 2,3:?3`,
    "1.4",
  ],
  "I2C with a command": [
    `poke(0x700, 1, n); const old = peek(0x708); print(+i2cWrite(0x50, 0x700, 1, 0x701, 1), +i2cRead(0x50, 0x700, 2, 0x708, n), +i2cRead(0x51, 0x700, 1, 0x708, 1), old === peek(0x708), peek(0x709));`,
    `POKE #700,1,2:A=I2CW(80,#700,1,#701,1)+I2CR(80,#700,2,#708,2)+I2CR(81,#700,1,#708,1):?"110false8"`,
  ],
  "I2C without a command": [
    `i2cSend(0x50, 0x700, n); print(+i2cReceive(0x50, 0x708, n), peek(0x708));`,
    `A=I2CW(80,#700,2)+I2CR(80,#708,2):?1;7`,
    "1.2.2",
  ],
  uart: [`uart(n - 1); cls(); print("A");`, `UART 1:CLS:?"A"`, "1.1"],
  baudRate: [`baudRate(n * 4800);`, `BPS 9600`],
  "sakura.io": [`iotSend(iotReceive() + n);`, `IOT.OUT 43`, "1.3"],
  "sakura.io, bytes": [`iotSendBytes(0x700, n + 1);`, `IOT.OUT #700,3`, "1.4"],
  "flash slots": [`listSlots(n - 1); print(currentSlot()); runSlot(n - 1);`, `FILES 1:?FILE():LRUN 1`],
  version: [`print(version());`, `?VER()`],
  messageMode: [`messageMode(n);`, `OK 2`, "1.3"],
  showMemoryMap: [`showMemoryMap();`, `HELP`],
  reset: [`if (n > 0) reset(); print("no");`, `RESET`, "1.1"],
  sleep: [`if (n > 0) sleep(); print("no");`, `SLEEP`],
  usr: [`usr(0x700, n);`, `A=USR(#700,N)`],
};
