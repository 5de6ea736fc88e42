// `npm run bench [AREA...] [-- --flag ...]`: runs each `AREA.bench.ts` and prints its figures as Markdown.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import type { Figure } from "./figure.ts";

const SUFFIX = ".bench.ts";
const areas = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const chosen = areas.filter((area) => process.argv.includes(area));

console.log(`Node ${process.version}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const area of chosen.length > 0 ? chosen : areas) {
  const { measure }: { measure: () => Promise<Figure[]> } = await import(`./${area}${SUFFIX}`);
  console.log(`\n## ${area}\n\n| Figure | Measured | Baseline | Goal |\n|---|---|---|---|`);
  for (const { name, measured, baseline, goal } of await measure()) {
    console.log(`| ${name} | ${measured} | ${baseline ?? ""} | ${goal ?? ""} |`);
  }
}
