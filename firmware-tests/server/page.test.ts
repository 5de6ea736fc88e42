import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { toImage } from "../../src/basic/program.ts";
import { Board } from "../../src/emulator/board.ts";
import { packagePath } from "../../src/host/files.ts";
import { buildPath } from "../../src/web/protocol.ts";
import { visibleRows } from "../games/boards.ts";
import { CELLS } from "../games/ososugi-model.ts";
import { answer, inOrder, look, play, witnessesOf } from "../games/ososugi-player.ts";
import { chromiumPath, LAN_NAME, launchChromium } from "./browser.ts";
import { type Served, scratchFolder, serve } from "./classroom.ts";

const MARKUP = "<img src=x onerror=alert(1)>";

describe.skipIf(!chromiumPath)("the page (needs chromium on PATH)", () => {
  const markupName = process.platform === "win32" ? "&lt;b&gt;" : MARKUP;
  let scratch: ReturnType<typeof scratchFolder>;
  let server: Served;
  let browser: Browser;

  beforeAll(async () => {
    scratch = scratchFolder({
      "class/ososugi.ts": readFileSync(packagePath("listings", "ososugi.ts")),
      "class/keys.bas": '10 CLS:BEEP 20,0:LED 1\n20 IF BTN(LEFT) ?"HELD":END\n30 GOTO 20\n',
      "class/sine.bas": "10 ?SIN(30)\n",
      "class/typo.bas": "10 GOTO 99\n",
      [`class/${markupName}.bas`]: `10 ?"${MARKUP}":GOTO 10\n20 ?"${MARKUP}"\n`,
    });
    server = await serve({ folder: scratch.path("class"), inbox: scratch.path("inbox") });
    browser = await launchChromium();
  });

  afterAll(async () => {
    await Promise.all([browser?.close(), server?.close()]);
    scratch.remove();
  });

  /** Every test also checks that the page met no error and asked nothing of another site. */
  async function open({ origin = server.url, script = "", ...options } = {}) {
    const page = await browser.newPage({ locale: "en-GB", viewport: { width: 1000, height: 2000 }, ...options });
    page.setDefaultTimeout(90_000);
    const complaints = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => /Content Security/.test(message.text()) && complaints.push(message.text()));
    page.on("request", (request) => request.url().startsWith(origin) || complaints.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(complaints).toEqual([]);
    });
    await page.addInitScript(script);
    await page.goto(origin);
    const card = (name) => page.locator(`article[data-name="${name}"]`);
    const press = (name, label) => card(name).getByRole("button", { name: label }).click();
    return { page, card, press, dialog: page.getByRole("dialog") };
  }

  const servedGame = async () => (await (await fetch(server.url + buildPath("ososugi", "1.6"))).json()).program;
  const eventually = (read) => expect.poll(read, { timeout: 60_000, interval: 30 });

  test("shows each program's line, memory, listing, findings and downloads, all as text", async () => {
    const { page, card } = await open();
    const sine = card("sine");
    await sine.getByText("12 of 1,024 bytes, 1,012 free").waitFor();
    expect(await sine.locator("code").allTextContents()).toEqual([`?"MJ GET 127.0.0.1:${server.port}/sine`]);
    expect(await sine.locator(".badge, .listing pre").allTextContents()).toEqual(["1.4 and later", "10 ?SIN(30)"]);

    await page.getByRole("radio", { name: "MicJack" }).check();
    await sine.getByRole("radio", { name: "1.6" }).check();
    const lines = [`?"MJ PORT ${server.port}`, '?"MJ GET 127.0.0.1/1.6/sine'];
    expect(await sine.locator("code").allTextContents()).toEqual(lines);
    const [file] = await Promise.all([page.waitForEvent("download"), sine.locator('[href="/1.6/sine.bin"]').click()]);
    expect(readFileSync(await file.path(), "latin1")).toBe("\x13\x0cNEW\n10 ?SIN(30)\n");
    await sine.getByRole("radio", { name: "1.2" }).check();
    await sine.locator(".error").first().waitFor();
    expect(await sine.getByRole("button").count()).toBe(0);

    expect(await card("typo").locator(".error mark").textContent()).toContain("99");
    const marked = page.locator("article", { has: page.getByRole("heading", { name: markupName }) });
    expect(await marked.locator(".listing").textContent()).toContain(MARKUP);
    expect(await page.locator("main img").count()).toBe(0);

    scratch.write("class/typo.bas", "10 GOTO 10\n");
    rmSync(scratch.path("class/sine.bas"));
    await card("typo").getByRole("button", { name: "Play" }).waitFor();
    await sine.waitFor({ state: "detached" });
  });

  test("on a Japanese phone over plain HTTP: it fits, plays by touch with sound, and says why it cannot flash", async () => {
    const script = `{
      const set = AudioParam.prototype.setValueAtTime;
      globalThis.heard = [];
      AudioParam.prototype.setValueAtTime = function (value, when) { heard.push(value); return set.call(this, value, when); };
    }`;
    const origin = `http://${LAN_NAME}:${server.port}`;
    const { page, card, press, dialog } = await open({
      origin,
      script,
      locale: "ja",
      viewport: { width: 320, height: 640 },
    });
    await card("keys").scrollIntoViewIfNeeded();
    await press("keys", "あそぶ");
    await dialog.locator(".led.lit").waitFor();
    const beeping = new Board({ firmware: "1.0" }).type("BEEP 20,0\n");
    beeping.run();
    expect(await page.evaluate("heard")).toContain(beeping.tone);
    await dialog.getByRole("button", { name: "←" }).hover();
    await page.mouse.down();
    await eventually(() => dialog.locator(".transcript").textContent()).toContain("HELD");
    await page.mouse.up();
    await dialog.getByRole("button", { name: "とじる" }).click();

    expect(await card("keys").locator("code").textContent()).toBe(`?"MJ GET ${LAN_NAME}:${server.port}/keys`);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
    await press("keys", "書き込む");
    expect(await dialog.textContent()).toContain(`http://localhost:${server.port}/ を開いて`);
  });

  test("a game of Ososugi is won on the keyboard, and the canvas shows it", async () => {
    // With its seed known, the same game played here gives the winning moves.
    const program = await servedGame();
    const twin = () => new Board({ firmware: "1.6", seed: Math.floor(0.3 * 2 ** 31) }).load(program).type("RUN\n");
    const { turns } = play(twin(), inOrder(witnessesOf(play(twin(), inOrder(CELLS)))));

    const { page, card, press, dialog } = await open({
      script: "Math.random = () => 0.3; delete Navigator.prototype.serial",
    });
    await card("ososugi").getByRole("radio", { name: "1.6" }).check();
    await card("ososugi").locator('[href="/1.6/ososugi.bin"]').waitFor();
    await press("ososugi", "Play");
    const winner = twin();
    const showsTheSame = () =>
      page.waitForFunction(
        (text) => document.querySelector(".transcript").textContent.replace(/ +$/gm, "") === text,
        visibleRows(winner).join("\n"),
      );
    look(winner);
    await showsTheSame();
    for (const { row, column } of turns.map((turn) => turn.answer)) {
      await page.keyboard.type(`${row}\n${column}\n`);
      answer(winner, row, column);
      await showsTheSame();
    }
    expect(await dialog.locator(".transcript").textContent()).toContain("ｱﾅﾀ ﾉ ｶﾁ!");
    // The ten rows of the crowd, above the blinking cursor.
    const crowd = winner.pixels().subarray(0, 256 * 80);
    const drawn = await dialog.locator("canvas").evaluate((canvas, length) => {
      const scale = canvas.width / 256;
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const alpha = (x, y) => data[(y * canvas.width + x) * scale * 4 + 3];
      return Array.from({ length }, (_, dot) => alpha(dot % 256, dot >> 8) / 255).join("");
    }, crowd.length);
    expect(drawn).toBe(crowd.join(""));

    await page.keyboard.type("?1+2\n");
    await eventually(() => dialog.locator(".transcript").textContent()).toMatch(/\?1\+2\n3\nOK/);
    await page.keyboard.press("Escape");
    await dialog.getByRole("button", { name: "Close" }).click();
    await press("ososugi", "Flash");
    expect(await dialog.textContent()).toContain("This browser has no Web Serial");
  });

  test("Flash sends the build for the board's own firmware through Web Serial, and owns up to failures", async () => {
    const entryPoints = [join(import.meta.dirname, "virtual-serial.ts")];
    const script = buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text;
    const { page, press, dialog } = await open({ script });
    const start = () => dialog.getByRole("button", { name: "Choose the port" }).click();
    await press("ososugi", "Flash");
    await start();
    await dialog.getByText("No port was chosen").waitFor();

    await page.evaluate('plugIn("1.6", "unplug")');
    await start();
    await dialog.getByText("connection-lost").waitFor();

    await page.evaluate('plugIn("1.6", "framingError"); port.board.type(\'10 ?"MINE"\\n\').run()');
    await start();
    expect(await dialog.locator(".done, .error").first().textContent()).toMatch(
      /^Done: \d+ bytes sent to firmware 1.6.0/,
    );
    const expected = toImage(await servedGame());
    expect(await page.evaluate("[...port.board.image]")).toEqual([...expected]);
    expect(await page.evaluate("[port.writable, port.board.run()]")).toEqual([null, "input"]);
    const [backup] = await Promise.all([page.waitForEvent("download"), dialog.getByRole("link").click()]);
    expect(readFileSync(await backup.path(), "utf8")).toBe('10 ?"MINE"\n');
  });
});
