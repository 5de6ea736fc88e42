// However the Flash dialog ends, the program that was on the board can still be had.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { describe, expect, onTestFinished, test } from "vitest";
import { fromImage, listedLine } from "../../src/basic/program.ts";
import { chromiumPath, launchProfile } from "./browser.ts";
import { eventually, pageFixture, visit } from "./page.ts";

/** Typed into firmware 1.1, it takes long enough to be interrupted on a busy machine. */
const LONG = Array.from({ length: 40 }, (_, line) => `${line + 1} ?"A LONG PROGRAM ${line}"\n`).join("");
const HANAKO = '10 ?"ﾊﾅｺ"\n20 GOTO 10\n';
const TARO = '10 ?"TARO"\n';

describe.skipIf(!chromiumPath)("the Flash dialog (needs chromium on PATH)", () => {
  const site = pageFixture({ "long.bas": LONG, "short.bas": "10 INPUT A\n", "old.bas": "10 ?LANG()\n20 ?1\n" });
  const entryPoints = [join(import.meta.dirname, "virtual-serial.ts")];
  const serial = buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text;

  function withBoard(view) {
    const { page, dialog } = view;
    const downloads = [];
    page.on("download", (download) => downloads.push(download));
    const read = async (download) => readFileSync(await download.path(), "utf8");
    const image = () => page.evaluate("[...port.board.image]");
    const held = async () =>
      fromImage(Uint8Array.from(await image()))
        .lines.map((line) => `${listedLine(line)}\n`)
        .join("");
    const click = (name) => dialog.getByRole("button", { name }).click();
    const plugIn = (firmware, holding, mishap = undefined) =>
      page.evaluate((values) => globalThis.plugIn(...values), [firmware, holding, mishap]);
    /** What each link within a part of the page gives. */
    const offered = async (part) => {
      const hrefs = await part.locator(".copy a").evaluateAll((links) => links.map(({ href }) => href));
      return hrefs.map((href) => Buffer.from(href.split(",")[1], "base64").toString());
    };
    return {
      ...view,
      image,
      held,
      click,
      plugIn,
      inDialog: () => offered(dialog),
      onPage: () => offered(page.locator(".kept")),
      downloaded: () => Promise.all(downloads.map(read)),
      done: () => dialog.locator(".done").waitFor(),
      /** Returns once Hanako's program has gone from the board. */
      async startErasing() {
        await plugIn("1.1", HANAKO, "dawdle");
        await view.press("long", "Flash");
        await click("Choose the port");
        await eventually(held).toMatch(/^1 .*\n2 /);
      },
    };
  }

  const open = async (script = "") => withBoard(await site.open({ script: `${serial};${script}` }));

  test("Done: the copy is downloaded and outlives Esc and the browser, and can be put back", async () => {
    const profile = site.scratch.path("profile");
    const start = async () => {
      const browser = await launchProfile(profile);
      onTestFinished(() => browser.close());
      return { browser, ...withBoard(await visit(await browser.newPage(), site.server.url, serial)) };
    };
    const first = await start();
    await first.plugIn("1.6", HANAKO, "framingError");
    await first.press("short", "Flash");
    await first.click("Choose the port");
    await first.dialog.getByText("Done: 12 bytes sent to firmware 1.6.0").waitFor();
    expect(await first.held()).toBe("10 INPUT A\n");
    expect(await first.page.evaluate("[port.writable, port.board.run()]")).toEqual([null, "input"]);
    await eventually(first.downloaded).toEqual([HANAKO]);
    await first.page.keyboard.press("Escape");
    await first.dialog.waitFor({ state: "detached" });
    expect(await first.onPage()).toEqual([HANAKO]);
    await first.browser.close();

    const { page, plugIn, click, done, held, onPage, question } = await start();
    await eventually(onPage).toEqual([HANAKO]);
    expect(await page.locator(".unfinished").isVisible()).toBe(false);
    await plugIn("1.6", "");
    await page.getByRole("button", { name: "Put back" }).click();
    await click("Choose the port");
    await done();
    expect(await held()).toBe('10 ?"\xca\xc5\xba"\n20 GOTO 10\n');
    await click("Close");
    await page.getByRole("button", { name: "Delete" }).click();
    await question.getByRole("button", { name: "Delete" }).click();
    await eventually(onPage).toEqual([]);
  });

  test.each(["Close", "Esc"])("%s while sending asks first, and then says what the board holds", async (way) => {
    const { page, dialog, question, click, startErasing, inDialog, onPage } = await open();
    const leave = () => (way === "Close" ? click("Close") : page.keyboard.press("Escape"));
    await startErasing();
    // More often than a browser lets a dialog refuse Esc.
    for (let refusal = 0; refusal < 3; refusal++) {
      await leave();
      await question.waitFor();
      await page.keyboard.press("Escape");
      await question.waitFor({ state: "detached" });
    }
    expect(await dialog.getByRole("status").textContent()).toContain("Sending");
    await leave();
    await question.getByRole("button", { name: "Stop" }).click();
    await dialog.getByText("may hold only part of a program").waitFor();
    expect(await inDialog()).toEqual([HANAKO]);
    await leave();
    await page.getByText("Flashing long did not finish").waitFor();
    expect(await onPage()).toEqual([HANAKO]);
  });

  test("a reload while sending asks first; after it the copy is there, and the fragment gets none", async () => {
    const { page, press, click, plugIn, startErasing, image, held, done, onPage } = await open();
    const asked = [];
    page.on("dialog", (prompt) => asked.push(prompt.type()) && prompt.accept());
    await startErasing();
    const fragment = await image();
    await page.reload();
    expect(asked).toEqual(["beforeunload"]);
    await page.getByText("Flashing long did not finish").waitFor();
    await eventually(onPage).toEqual([HANAKO]);
    await page.setViewportSize({ width: 1000, height: 300 });
    await page.locator("article").last().scrollIntoViewIfNeeded();
    expect((await page.locator(".unfinished").boundingBox()).y).toBeGreaterThanOrEqual(0);

    await plugIn("1.6", fragment);
    await press("short", "Flash");
    await click("Choose the port");
    await done();
    expect([await held(), await onPage()]).toEqual(["10 INPUT A\n", [HANAKO]]);
  });

  test("unplugged and retried, it offers one copy; a second board adds its own", async () => {
    const { page, dialog, click, plugIn, startErasing, image, held, done, inDialog, downloaded } = await open();
    await startErasing();
    await page.evaluate("port.unplug()");
    await dialog.getByText("The connection to the board was lost").waitFor();
    expect(await dialog.textContent()).not.toMatch(/connection-lost|--[a-z]|command/);

    for (const [holding, copies] of [
      [await image(), [HANAKO]],
      [TARO, [HANAKO, TARO]],
    ]) {
      await plugIn("1.6", holding);
      await click("Choose the port");
      await done();
      expect([await held(), await inDialog()]).toEqual([LONG, copies]);
    }
    await eventually(downloaded).toEqual([HANAKO, TARO]);
  });

  const refuse = (name) => `() => { throw new DOMException("no", "${name}"); }`;

  test.each([
    [
      "blocked",
      `for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get: ${refuse("SecurityError")} })`,
    ],
    [
      "full",
      `IDBObjectStore.prototype.put = function (copy) { const request = this.add(copy); request.onsuccess = () => this.transaction.abort(); return request; }`,
    ],
  ])("with storage %s, nothing is erased until the user has the file", async (_, script) => {
    const { dialog, press, click, plugIn, held, done, downloaded } = await open(script);
    const refusal = dialog.getByText("cannot keep a copy");
    await plugIn("1.6", TARO);
    await press("short", "Flash");
    await click("Choose the port");
    await refusal.waitFor();
    expect(await held()).toBe(TARO);
    await eventually(downloaded).toEqual([TARO]);

    // The user's word covers that file, and not what has been typed since.
    await dialog.page().evaluate("port.board.type('20 END\\n').run()");
    await click("I have the file");
    await eventually(downloaded).toEqual([TARO, `${TARO}20 END\n`]);
    await refusal.waitFor();
    expect(await held()).toBe(`${TARO}20 END\n`);
    await click("I have the file");
    await done();
    expect(await held()).toBe("10 INPUT A\n");
  });

  test("memory that cannot be read as a program is erased only on the user's word", async () => {
    const { dialog, press, click, plugIn, image, held, done } = await open();
    await plugIn("1.6", `${HANAKO}POKE#C00,99\n`);
    const damaged = await image();
    await press("short", "Flash");
    await click("Choose the port");
    await dialog.getByText("does not hold a readable program").waitFor();
    expect(await image()).toEqual(damaged);
    await click("Erase it without a copy");
    await done();
    expect(await held()).toBe("10 INPUT A\n");
  });

  test("a program in parts asks before it replaces a slot, whose copy can be put back there", async () => {
    const { page, dialog, question, press, click, plugIn, done, onPage } = await open();
    const parts = [1, 0].map((slot) => ({ slot, program: { lines: [{ number: 1, text: `?${slot}` }], data: [] } }));
    const json = { program: parts[0].program, parts, diagnostics: [] };
    await page.route("**/-/1.6*/short", (route) => route.fulfill({ json }));
    const slots = async () =>
      (await page.evaluate("[0, 1].map((slot) => [...(port.board.slot(slot) ?? [])])")).map((image) =>
        fromImage(Uint8Array.from(image)).lines.map(listedLine).join(),
      );
    await plugIn("1.6", `${TARO}SAVE0\nNEW\n`);
    await press("short", "Flash");
    await click("Choose the port");
    await question.getByText('Slot 0: ?"TARO"').waitFor();
    await question.getByRole("button", { name: "Replace" }).click();
    await dialog.getByText("LRUN1 starts it").waitFor();
    expect(await slots()).toEqual(["1 ?0", "1 ?1"]);
    await click("Close");
    await eventually(onPage).toEqual([TARO]);
    await page.getByRole("button", { name: "Put back" }).click();
    await click("Choose the port");
    await question.getByRole("button", { name: "Replace" }).click();
    await done();
    expect(await slots()).toEqual([TARO.trim(), "1 ?1"]);
  });

  test("it owns up to no port, and to a board that the program does not fit", async () => {
    const { dialog, press, choose, click, plugIn, held } = await open();
    await choose("1.2");
    await press("old", "Flash");
    await click("Choose the port");
    await dialog.getByText("No port was chosen").waitFor();
    await plugIn("1.6", TARO);
    await click("Choose the port");
    await dialog.getByText("was not changed").waitFor();
    expect(await held()).toBe(TARO);
  });

  test("a copy stored in version 1 opens whole, and a later version's is left alone", async () => {
    const sample = {
      version: 1,
      id: "sample",
      takenAt: 1459524600000,
      release: "1.4.3",
      program: {
        lines: [{ number: 10, text: '?"\xb1\xff";PEEK(#F00)' }],
        data: [{ address: 0xf00, bytes: "\x01\xfe" }],
      },
    };
    const { page, onPage } = withBoard(await site.open({ timezoneId: "UTC" }));
    await page.evaluate(
      (copies) =>
        new Promise((resolve) => {
          const opening = indexedDB.open("ichigo");
          opening.onsuccess = () => {
            const transaction = opening.result.transaction("copies", "readwrite");
            for (const copy of copies) transaction.objectStore("copies").put(copy);
            transaction.oncomplete = resolve;
          };
        }),
      [sample, { version: 2, id: "later" }],
    );
    await page.reload();
    await eventually(onPage).toEqual(['10 ?"ｱ🍓";PEEK(#F00)\nPOKE#F00,1,254\n']);
    expect(await page.locator(".kept a").getAttribute("download")).toBe("board-20160401-153000.bas");
  });
});
