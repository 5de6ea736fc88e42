import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";

/** The `.bas` and `.txt` files under the folder given by `--listings DIR` or ICHIGO_LISTINGS. None without one. */
export function outsideListings(): string[] {
  const flag = process.argv.indexOf("--listings");
  const folder = flag < 0 ? process.env.ICHIGO_LISTINGS : process.argv[flag + 1];
  if (!folder) return [];
  return readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((name) => join(folder, name))
    .filter((path) => /\.(bas|txt)$/i.test(path) && statSync(path).isFile())
    .sort();
}
