import { adt7410 } from "./adt7410.ts";
import { aqm0802 } from "./aqm0802.ts";
import { bme280 } from "./bme280.ts";
import { eeprom } from "./eeprom.ts";

/** The I2C devices, by name. Each takes options that are numbers. */
export const CHIPS = { adt7410, aqm0802, bme280, eeprom } as const;
