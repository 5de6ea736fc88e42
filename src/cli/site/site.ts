import { siteMessages, siteWords } from "../../diagnostics/catalogue/site.ts";
import { callFailure } from "../../diagnostics/diagnostic.ts";
import { printable } from "../../diagnostics/render.ts";
import { isSameFile } from "../../host/files.ts";
import { openSite, servedRoot } from "../../server/site.ts";
import { snapshot } from "../../server/snapshot.ts";
import { printDiagnostics, printNotice, printResult, say } from "../console.ts";
import { programTable } from "../serve/banner.ts";
import { claimFolder, writeSite } from "./site-folder.ts";

export interface SiteFlags {
  readonly out: string;
  readonly sources: boolean;
}

export async function makeSite(folder: string | undefined, { out, sources }: SiteFlags): Promise<void> {
  if (isSameFile(out, servedRoot(folder))) throw callFailure(siteMessages["site-over-programs"](out));
  // Before the builds, which take a while.
  claimFolder(out || ".");
  const events = { built() {}, skipped() {}, problem: printDiagnostics };
  const site = openSite(folder, events, { port: 0, hosts: () => [], showsSources: sources });
  printNotice(say(siteWords.building));
  const { files, programs } = await snapshot(site).finally(() => site.library.close());
  writeSite(out || ".", files);
  printResult(
    [...(programs.length > 0 ? programTable(programs) : []), say(siteWords.written(printable(out)))].join("\n"),
  );
}
