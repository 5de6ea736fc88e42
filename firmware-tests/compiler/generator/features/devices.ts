/** Pins, sound and I2C. The judge compares the order of what they do, among the printed text. */
import type { Feature } from "../kit.ts";

export const devices: Feature = {
  pins: {
    isLight: true,
    helpers: "function @blink(pin: number): number { writePin(pin, true); writePin(pin, false); return pin; }",
    rules: {
      level: ["$value", "$condition", "true", "false", "$upTo1"],
      pin: ["1 + $upTo3", "5", "6"],
      values: ["analog(2)", "analog(2) >> 7", "@blink($pin)"],
      conditions: "readPin(1 + $upTo3)",
      statements: `
        led($level);
        writePin($pin, $level);
        writePins($value & 63);
        if ($condition) led(true); else led(false);
        if ($condition) writePin($pin, 1); else writePin($pin, 0);`,
    },
  },

  pulses: {
    isLight: true,
    since: "1.1",
    rules: {
      statements: `
        pwm(2 + $upTo3, $value & 255);
        pwm(2, 50 + $upTo3, 1000 + $upTo3);
        if ($condition) pwm(3, 100); else pwm(3, 200);`,
    },
  },

  sound: {
    isLight: true,
    helpers: `
      function @jingle(tune: string): void { play(tune); }
      function @click(period: number): number { beep(period, 1); return period; }`,
    rules: {
      tune: ['"C"', '"CEG<C"', '"T200 E8>B."', '"O2 G#R<<A"', '"L16 D-D"'],
      values: "@click(1 + $upTo3)",
      statements: `
        beep();
        beep(($value & 127) + 1);
        beep(10 + $upTo3, 1 + $upTo3);
        play();
        play($tune);
        @jingle($tune);
        if ($condition) play($tune); else play($tune);`,
    },
  },

  /** Address 0x51 has no device. The bytes are the core's buffer, which it peeks and pokes. */
  i2c: {
    isLight: true,
    rules: {
      at: "0x710 + $upTo3",
      conditions: ["i2cRead(0x50 + $upTo1, $at, 1, $at, 2)", "i2cWrite(0x50 + $upTo1, $at, 1, $at, 1 + $upTo1)"],
      values: "peek($at) + Number($conditions) + peek($at)",
      statements: ["$conditions;", "{ poke(0x710, $upTo1); i2cRead(0x50, 0x710, 1, $at, 2); }"],
    },
  },
};
