import { DEFAULT_TARGET, type Firmware, findFirmware, TARGETS } from "../firmware/firmware.ts";
import { commonMessages } from "./catalogue/common.ts";
import { callFailure } from "./diagnostic.ts";

/** The firmware that a user named, the default if none, or a failure that lists the choices. */
export function requireFirmware(name: string = DEFAULT_TARGET): Firmware {
  const firmware = findFirmware(name);
  if (firmware) return firmware;
  throw callFailure(commonMessages["unknown-target"](name, TARGETS.map(({ series }) => series).join(", ")));
}
