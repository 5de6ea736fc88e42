import { CHIPS } from "../emulator/add-ons/chips.ts";
import { MixJuice, type Pages } from "../emulator/add-ons/mixjuice.ts";
import { pagesIn } from "../host/pages.ts";

export type { Device } from "../emulator/add-ons/device.ts";

/** `pages` is a folder or a function that stands for the web. Without it, no request is answered. */
function mixjuice({ pages }: { readonly pages?: string | Pages } = {}): MixJuice {
  if (typeof pages !== "string") return new MixJuice(pages);
  const pageAt = pagesIn(pages);
  return new MixJuice(({ argument }) => pageAt(argument));
}

/** Each makes a device for `Board.attach`. */
export const devices = { ...CHIPS, mixjuice } as const;
