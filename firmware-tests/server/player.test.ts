import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { Board } from "../../src/emulator/board.ts";
import { packagePath } from "../../src/host/files.ts";
import { buildPath } from "../../src/web/protocol.ts";
import { visibleRows } from "../games/boards.ts";
import { CELLS } from "../games/ososugi-model.ts";
import { answer, inOrder, look, play, witnessesOf } from "../games/ososugi-player.ts";
import { chromiumPath, LAN_NAME } from "./browser.ts";
import { eventually, pageFixture } from "./page.ts";

describe.skipIf(!chromiumPath)("Play (needs chromium on PATH)", () => {
  // As BASIC, so that nothing has to be compiled.
  const shipped = (path) => readFileSync(packagePath("listings", path));
  const site = pageFixture({
    "ososugi.bas": shipped("basic/ososugi2.bas"),
    "ososugi.help.md": shipped("ososugi.help.md"),
    "led-button.bas": shipped("basic/led-button.bas"),
    "dodge.bas": shipped("basic/dodge.bas"),
    "keys.bas": '10 CLS:BEEP 20,0:LED 1\n20 IF BTN(LEFT) ?"HELD":END\n30 GOTO 20\n',
    "hello.bas": '10 CLS:?"HELLO"\n',
    // Puts the value on the screen, and loops for ever.
    "native.bas": "10 CLS:LET[0],#2209,#212,#5488,#E7FE:A=USR(#800,65)\n",
    "late.bas": '10 CLS:?"HOLD"\n20 IF !BTN() GOTO 20\n30 K=INKEY():IF K ?K;" ";:GOTO 30\n40 ?"READ"\n',
  });

  async function playing(name, options = {}) {
    const view = await site.open(options);
    await view.press(name, "Play");
    const shows = (pattern) => eventually(view.screen).toMatch(pattern);
    return { ...view, shows, click: (label) => view.dialog.getByRole("button", { name: label, exact: true }).click() };
  }

  test("machine code runs, and the page goes on drawing during an endless call", async () => {
    const { shows } = await playing("native");
    await shows(/^A\s*$/);
  });

  test("on a Japanese phone over plain HTTP: it fits, plays by touch with sound, and says why it cannot flash", async () => {
    const script = `{
      const set = AudioParam.prototype.setValueAtTime;
      globalThis.heard = [];
      AudioParam.prototype.setValueAtTime = function (value, when) { heard.push(value); return set.call(this, value, when); };
    }`;
    const origin = `http://${LAN_NAME}:${site.server.port}`;
    const { page, card, press, dialog } = await site.open({
      origin,
      script,
      locale: "ja",
      viewport: { width: 320, height: 640 },
    });
    await press("keys", "あそぶ");
    await dialog.locator(".led.lit").waitFor();
    const beeping = new Board({ firmware: "1.4" }).type("BEEP 20,0\n");
    beeping.run();
    expect(await page.evaluate("heard")).toContain(beeping.tone);
    await dialog.getByRole("button", { name: "←" }).hover();
    await page.mouse.down();
    await eventually(() => dialog.locator(".transcript").textContent()).toContain("HELD");
    await page.mouse.up();
    for (const name of ["ABC", "R", "T", "123", "7"]) await dialog.getByRole("button", { name, exact: true }).click();
    await eventually(() => dialog.locator(".transcript").textContent()).toContain("RT7");
    await dialog.getByRole("button", { name: "とじる" }).click();

    expect(await card("keys").locator("code").textContent()).toBe(`?"MJ GET ${LAN_NAME}:${site.server.port}/1.4/keys`);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
    await press("keys", "書き込む");
    expect(await dialog.textContent()).toContain(`http://localhost:${site.server.port}/ を開いて`);
  });

  test("a game of Ososugi is won on the keyboard, and the canvas and a caption show it", async () => {
    // With its seed known, the same game played here gives the winning moves.
    const program = (await (await fetch(site.server.url + buildPath("ososugi", "1.6"))).json()).program;
    const twin = () => new Board({ firmware: "1.6", seed: Math.floor(0.3 * 2 ** 31) }).load(program).type("RUN\n");
    const { turns } = play(twin(), inOrder(witnessesOf(play(twin(), inOrder(CELLS)))));

    const { page, choose, press, dialog } = await site.open({
      script: "Math.random = () => 0.3; delete Navigator.prototype.serial",
    });
    await choose("1.6");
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
    expect(await dialog.getByRole("status").textContent()).toMatch(/^You win/);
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

  test("a short click presses the board's button, and so does F12", async () => {
    const { page, shows, click } = await playing("led-button");
    await shows(/PRESS THE BUTTON/);
    await click("Button");
    await shows(/BLINKS: 1/);
    await page.keyboard.down("F12");
    await shows(/BLINKS: 2/);
  });

  test("after a click beside the screen, keys still reach the board, and Esc and F5 are its own", async () => {
    const { page, dialog, shows } = await playing("keys");
    await dialog.locator(".led.lit").waitFor();
    await page.mouse.click(2, 2);
    await page.keyboard.press("Escape");
    await shows(/Break in/);
    await dialog.getByRole("heading").click();
    await page.keyboard.press("F1");
    await shows(/^OK$/);
    await page.keyboard.type("?6*7\n");
    await page.keyboard.press("F4");
    await shows(/42\nOK\nLIST\n10 CLS/);
    await page.keyboard.press("F5");
    await shows(/^$/);
  });

  test("an edit survives Run again, and is not thrown away unasked", async () => {
    const { page, dialog, question, shows, click } = await playing("hello");
    await shows(/HELLO/);
    await page.keyboard.type('20 ?"MINE"\n');
    await dialog.getByText("You have changed").waitFor();
    await click("Run again");
    await shows(/^HELLO\nMINE\nOK$/);
    const [file] = await Promise.all([page.waitForEvent("download"), click("Download")]);
    expect(readFileSync(await file.path(), "utf8")).toBe('10 CLS:?"HELLO"\n20 ?"MINE"\n');
    await click("Close");
    await question.getByRole("button", { name: "go back" }).click();
    await click("Back to the original");
    await question.getByRole("button", { name: "Throw away" }).click();
    await shows(/^HELLO\nOK$/);
    await click("Close");
    await dialog.waitFor({ state: "detached" });
  });

  test("the repeats of a held key do not queue up ahead of the next key", async () => {
    const { page, shows, click } = await playing("late");
    await shows(/HOLD/);
    for (let repeat = 0; repeat < 9; repeat++) await page.keyboard.down("ArrowRight");
    await page.keyboard.press("ArrowUp");
    await click("Button");
    await shows(/^HOLD\n29 30 READ/);
  });

  test("what an input method is composing can be seen, and is then typed", async () => {
    const { page, dialog, shows } = await playing("hello");
    await shows(/OK/);
    const input = await page.context().newCDPSession(page);
    const opacity = () => dialog.getByRole("textbox").evaluate((field) => getComputedStyle(field).opacity);
    await input.send("Input.imeSetComposition", { text: "いちご", selectionStart: 3, selectionEnd: 3 });
    expect(await opacity()).toBe("1");
    await input.send("Input.insertText", { text: "いちご" });
    await shows(/ｲﾁｺﾞ$/);
    expect(await opacity()).toBe("0");
  });

  test("dodge's rocket is in every picture but that of its crash", async () => {
    const { page, shows } = await playing("dodge", { script: "Math.random = () => 0.3" });
    await shows(/🚀/u);
    const pictures = await page.evaluate(async () => {
      const seen = [];
      while (seen.length < 80) {
        await new Promise(requestAnimationFrame);
        seen.push(document.querySelector(".transcript").textContent);
      }
      return seen;
    });
    const flying = pictures.filter((text) => !/💥/u.test(text));
    expect(flying.length).toBeGreaterThan(0);
    expect(flying.filter((text) => !text.includes("🚀")).length).toBeLessThanOrEqual(1);
  });

  test("on a phone, either way up, the screen and every key are in sight and big enough", async () => {
    const { page, dialog } = await playing("hello", { hasTouch: true });
    for (const [width, height] of [
      [320, 568],
      [390, 664],
      [568, 320],
      [844, 340],
    ]) {
      await page.setViewportSize({ width, height });
      const boxes = await dialog
        .locator("canvas, .keypad button")
        .evaluateAll((parts) =>
          parts.map((part) => ({ name: part.textContent, ...part.getBoundingClientRect().toJSON() })),
        );
      const amiss = boxes.filter(
        (box) => box.bottom > height || box.right > width || Math.min(box.width, box.height) < 44,
      );
      expect(amiss, `${width} by ${height}`).toEqual([]);
      const [left, up, down, right] = [..."←↑↓→"].map((arrow) => boxes.find(({ name }) => name === arrow));
      expect([up.left, left.top, right.top]).toEqual([down.left, down.top, down.top]);
      expect([left.left < down.left, down.left < right.left, up.top < down.top]).toEqual([true, true, true]);
    }
  });
});
