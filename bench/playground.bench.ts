// The files of `ichigo site`, gzipped, from a plain host on loopback, in Chromium at 1366x768.
// - Sizes: what the host sends until the list shows its programs, then until the editor has built Ososugi. Each file counts
//   once. The offline copy, which a static site fetches in the background, is kept out of those two and given apart.
// - Times: in the page, from a keystroke that changes Ososugi until the findings, and until the byte count, are those of the
//   new text. They include the 0.2 s that the editor waits for more typing.
import { readFileSync } from "node:fs";
import { staticHost } from "../firmware-tests/playground/static-host.ts";
import { chromiumPath, launchChromium } from "../firmware-tests/server/browser.ts";
import { scratchFolder } from "../firmware-tests/server/classroom.ts";
import { ichigo } from "../firmware-tests/server/command-line.ts";
import { packagePath } from "../src/host/files.ts";
import { toFragment } from "../src/web/playground/link.ts";
import { loneFile } from "../src/web/work.ts";
import { type Figure, median } from "./figure.ts";

const EDITS = 9;

/** Runs in the page: the milliseconds from the next input until each is no longer busy. */
const TIMER = `new Promise((resolve) => addEventListener("input", () => {
  const start = performance.now();
  const until = (selector) => new Promise((done) => {
    const part = document.querySelector(selector);
    new MutationObserver(() => part.ariaBusy === "false" && done(performance.now() - start)).observe(part, { attributes: true });
  });
  resolve(Promise.all([until(".report"), until(".memory")]));
}, { once: true, capture: true }))`;

export async function measure(): Promise<Figure[]> {
  if (!chromiumPath) return [{ name: "The playground", measured: "needs chromium on PATH" }];
  const scratch = scratchFolder();
  await ichigo(["site", "--out", scratch.path("site")]).ended;
  const host = await staticHost(scratch.path("site"), { compress: true });
  const browser = await launchChromium();
  const kilobytes = (): number =>
    [...new Map(host.sent.map(({ path, bytes }) => [path, bytes])).values()].reduce((a, b) => a + b) / 1000;
  try {
    const page = await browser.newPage({
      locale: "en",
      viewport: { width: 1366, height: 768 },
      serviceWorkers: "block",
    });
    page.setDefaultTimeout(120_000);
    await page.goto(host.url, { waitUntil: "networkidle" });
    await page.locator(".preview canvas").first().waitFor();
    const list = kilobytes();

    const source = readFileSync(packagePath("listings", "ososugi.ts"), "utf8");
    await page.goto(`${host.url}?edit${await toFragment(loneFile("Ososugi", "ts", source, "1.4"))}`);
    await page.locator('.memory[aria-busy="false"] [role="meter"]').waitFor();
    const playground = kilobytes() - list;

    const times: number[][] = [];
    for (let edit = 0; edit < EDITS; edit++) {
      await page.keyboard.press("ControlOrMeta+End");
      await page.evaluate(`void (globalThis.timed = ${TIMER})`);
      await page.keyboard.insertText(`print(${edit});`);
      times.push(await page.evaluate("timed"));
    }
    await page.close();

    const visitor = await browser.newPage({ locale: "en" });
    await visitor.goto(host.url);
    await visitor.getByText("works offline").waitFor({ timeout: 120_000 });
    const seconds = (which: number): string => {
      const all = times.map((each) => (each[which] ?? Number.NaN) / 1000);
      return `${median(all).toFixed(2)} s (the first ${all[0]?.toFixed(2)} s)`;
    };
    return [
      { name: "The list, compressed", measured: `${list.toFixed(0)} KB`, goal: "200 KB" },
      {
        name: "The editor and the compiler, compressed",
        measured: `${playground.toFixed(0)} KB more`,
        goal: "3,000 KB",
      },
      { name: "The whole offline copy, compressed", measured: `${kilobytes().toFixed(0)} KB` },
      { name: `From a keystroke in Ososugi to findings, median of ${EDITS}`, measured: seconds(0), goal: "0.5 s" },
      { name: "From that keystroke to the byte count", measured: seconds(1), goal: "1.5 s" },
    ];
  } finally {
    await browser.close();
    host.close();
    scratch.remove();
  }
}
