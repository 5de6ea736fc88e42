// The playground in Chromium, from the files that `site` wrote, under a path, and with their host gone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { toFragment } from "../../src/web/playground/link.ts";
import { loneFile } from "../../src/web/work.ts";
import { chromiumPath, launchChromium } from "../server/browser.ts";
import { scratchFolder, serve } from "../server/classroom.ts";
import { ichigo } from "../server/command-line.ts";
import { eventually, visit } from "../server/page.ts";
import { staticHost } from "./static-host.ts";

const HELLO = '10 ?"HELLO"\n';
const IN_SLOTS = "' slot 1\nNEW\n10 A=7:LRUN2\n' slot 2\nNEW\n10 ?A*6\n20 GOTO 99\n";
const DOUBLING = `/** @slots 1-2 */
import { saveValue, print } from "ichigo/board";
/** @native */
function double(n: number): number {
  return n * 2;
}
let total = input("N?");
total = double(total);
print(total);
saveValue(total);
`;

describe.skipIf(!chromiumPath)("the playground (needs chromium on PATH)", () => {
  const scratch = scratchFolder({ "class/hello.bas": HELLO, "class/parts.bas": IN_SLOTS });
  const entryPoints = [join(import.meta.dirname, "../server/virtual-serial.ts")];
  const serial = buildSync({ entryPoints, bundle: true, write: false }).outputFiles[0].text;
  const site = {};

  beforeAll(async () => {
    await ichigo(["site", scratch.path("class"), "--out", scratch.path("out")]).ended;
    const host = await staticHost(scratch.path("out"));
    const browser = await launchChromium();
    const context = await browser.newContext({ locale: "en-GB", viewport: { width: 1366, height: 657 } });
    Object.assign(site, host, { browser, context, forList: [] });
    const page = await context.newPage();
    page.on("request", (request) => site.forList.push(request.url().replace(host.url, "")));
    await page.goto(host.url);
    await page.getByText("works offline").waitFor({ timeout: 100_000 });
    await page.close();
    host.close();
  });
  afterAll(async () => {
    await site.browser?.close();
    scratch.remove();
  });

  async function open(path, script = "", origin = site.url) {
    const view = await visit(await site.context.newPage(), origin, script, path);
    const { page } = view;
    const editor = page.getByRole("textbox", { name: "The program", exact: true });
    return {
      ...view,
      editor,
      click: (name) => page.getByRole("button", { name }).last().click(),
      see: (text) => page.getByText(text).first().waitFor(),
      text: async () => (await page.locator(".cm-line").allTextContents()).join("\n"),
      screen: () => page.locator(".bench .transcript").textContent(),
      saved: () => page.locator('.save-state[data-state="saved"]').waitFor(),
      append: (text) => editor.press("ControlOrMeta+End").then(() => page.keyboard.insertText(text)),
    };
  }

  const openLink = async (name, ending, text, script = "") =>
    open(`?edit${await toFragment(loneFile(name, ending, text, "1.4"))}`, script);

  /** Runs in the page, on the store of drafts. */
  const inStore = (page, method, value = undefined) =>
    page.evaluate(
      ([method, value]) =>
        new Promise((resolve) => {
          indexedDB.open("ichigo-drafts").onsuccess = ({ target }) => {
            const request = target.result.transaction("drafts", "readwrite").objectStore("drafts")[method](value);
            request.transaction.oncomplete = () => resolve(request.result);
          };
        }),
      [method, value],
    );
  const textsNamed = async (page, wanted) =>
    (await inStore(page, "getAll"))
      .filter(({ name }) => name === wanted)
      .map(({ files }) => files[0].text)
      .sort();

  test("a program copied key by key has no bracket too many", async () => {
    const { page, editor, text } = await openLink("copied", "ts", "let n = [0];\n");
    await editor.press("ControlOrMeta+End");
    await page.keyboard.type("while (n[0] < 3) {\nn[0] += 1;\n}");
    expect(await text()).toBe("let n = [0];\nwhile (n[0] < 3) {\n  n[0] += 1;\n}");
    await page.close();
  });

  test("the list needs neither editor nor compiler, and leads by keyboard to editing and running", async () => {
    expect(site.forList.filter((path) => /playground|worker|typescript/.test(path))).toEqual([]);
    expect(site.sent.filter(({ path }) => path.startsWith("missing"))).toEqual([]);
    const { page, card, see, text, screen } = await open("");
    await see(`?"MJ GET 127.0.0.1:${site.port}/school/5b/1.4/hello.bin`);
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      card("hello").getByText(".bin", { exact: true }).click(),
    ]);
    expect(readFileSync(await file.path(), "latin1")).toBe(`\x13\x0cNEW\n${HELLO}`);

    await card("hello").getByRole("link", { name: "Edit" }).press("Enter");
    await see("12 of 1,024 bytes");
    await page.keyboard.press("ControlOrMeta+End");
    await page.keyboard.insertText("20 ?ANA(2):IF !BTN() CONT\n30 ?1/A");
    await page.keyboard.press("Control+Enter");
    await eventually(screen).toContain("1023");
    await page.getByRole("slider", { name: "IN2" }).fill("600");
    await eventually(screen).toContain("600");
    await page.getByRole("button", { name: "Button" }).press("Enter");
    await see("Divide by 0, at line 30.");
    await page.keyboard.press("Control+e");
    await page.keyboard.insertText("'");
    expect(await text()).toContain("'30 ?1/A");
  });

  test("a listed program in slots opens with its error, and is mended, debugged and flashed", async () => {
    const { page, click, see, text, screen } = await open("?edit&from=parts", serial);
    await see("of 2,048 bytes");
    expect(await text()).toBe(IN_SLOTS);
    await click("line 20");
    await page.keyboard.press("End");
    await page.keyboard.press("Shift+Home");
    await page.keyboard.insertText("20 ?1/B");
    await page.keyboard.press("ArrowUp");
    await page.keyboard.press("F9");
    await page.keyboard.press("Control+Enter");
    await see("Paused at line 10.");
    expect(await page.locator(".cm-line.held").textContent()).toBe("10 ?A*6");
    await click("Go on");
    await see("Divide by 0, at line 20.");
    expect(await screen()).toContain("42");
    await page.evaluate("plugIn('1.6', '')");
    await click("Flash");
    await click("Choose the port");
    await see("LRUN1 starts it");
  });

  test("TypeScript with slots and machine code is fixed, completed, debugged, run, flashed and pulled", async () => {
    const { page, click, see, text, screen, append, dialog } = await openLink("double", "ts", DOUBLING, serial);
    await click("Import input");
    await append("le");
    await page.keyboard.type("d");
    await page.getByRole("option", { name: "led", exact: true }).click();
    await page.keyboard.insertText("(true);");
    expect(await text()).toBe(`${DOUBLING.replace("print }", "print, input, led }")}led(true);`);
    await page.locator(".basic a", { hasText: "INPUT" }).click();
    expect(await page.locator(".cm-activeLine").textContent()).toContain('input("N?")');

    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("F9");
    const answer = async () => {
      await page.keyboard.press("Control+Enter");
      await see("Running.");
      await eventually(screen).toMatch(/N\?$/);
      await page.keyboard.type("21\n");
    };
    await answer();
    await see("Paused at line 8.");
    await page.keyboard.press("Enter");
    await see("Paused at line 9.");
    expect(await page.locator(".variables dl > *").allTextContents()).toEqual(["total", "42"]);
    await page.locator(".cm-lineNumbers .breakpoint").click();
    await answer();
    await page.locator(".led.lit").waitFor();
    expect(await screen()).toContain("42");

    await page.evaluate("plugIn('1.6', '')");
    await click("Flash");
    await dialog.getByRole("checkbox").uncheck();
    await click("Choose the port");
    await see("sent to firmware 1.6");
    await click("Close");
    expect(await page.evaluate("[...port.board.slots.keys()]")).toEqual([1]);
    expect(await page.evaluate("(port.board.type('NEW\\nLRUN1\\n16\\n').run(), port.board.text)")).toContain("32");

    await append('import "./more.ts";');
    await click("Make more.ts");
    await page.keyboard.insertText("var a;");
    await page.getByRole("radio", { name: "main.ts" }).check();
    await click("more.ts line 1");
    expect(await text()).toBe("var a;");

    await page.evaluate("plugIn('1.6', '10 ?\"TARO\"\\n')");
    await click(/^Open$/);
    await click("From a board");
    await eventually(text).toBe('10 ?"TARO"\n');
  });

  test("work survives a reload, a second tab and a crash, and its own link never replaces it", async () => {
    const first = await openLink("kept", "bas", "10 ?1\n");
    await first.saved();
    await first.append("20 ?2\n");
    await first.page.reload();
    await eventually(first.text).toBe("10 ?1\n20 ?2\n");

    const second = await open(new URL(first.page.url()).search);
    await second.saved();
    await second.append("30 ?3\n");
    await eventually(first.text).toBe("10 ?1\n20 ?2\n30 ?3\n");

    // A change that the first tab has not heard of when it saves.
    const [stored] = (await inStore(first.page, "getAll")).filter(({ name }) => name === "kept");
    await inStore(first.page, "put", { ...stored, writer: "another", files: [{ name: "main.bas", text: "10 ?9\n" }] });
    await first.append("40 ?4\n");
    await first.see("Both versions are kept");
    await first.saved();
    const session = await site.context.newCDPSession(first.page);
    await Promise.all([first.page.waitForEvent("crash"), void session.send("Page.crash").catch(() => {})]);

    const again = await openLink("kept", "bas", "10 ?1\n");
    await again.saved();
    expect(await textsNamed(again.page, "kept")).toEqual(["10 ?1\n", "10 ?1\n20 ?2\n30 ?3\n40 ?4\n", "10 ?9\n"]);

    const sample = JSON.parse(
      readFileSync(join(import.meta.dirname, "../data/stored-by-playground/draft-1.json"), "utf8"),
    );
    const later = { ...sample, id: "later", version: 2, name: "from a later release" };
    for (const record of [sample, later]) await inStore(again.page, "put", record);
    await again.click(/^Open$/);
    await again.page.getByRole("button", { name: /^はなこ/ }).waitFor();
    expect(await again.dialog.getByText(later.name).count()).toBe(0);
    await again.click(/^はなこ/);
    await eventually(again.text).toBe('10 ?"ﾊﾅｺ🍓"\n');
    expect(await again.page.getByLabel("Firmware").inputValue()).toBe("1.2");
    expect(await again.page.getByRole("slider", { name: "adt7410.temperature" }).count()).toBe(1);
  });

  test("with full storage, work can still be downloaded and handed in, and saving resumes when there is room", async () => {
    const server = await serve({ folder: scratch.path("class"), inbox: scratch.path("inbox") });
    onTestFinished(server.close);
    const full = `const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (value) {
        if (!globalThis.hasRoom) throw new DOMException("full", "QuotaExceededError");
        return put.call(this, value);
      };`;
    const { page, see, click, append, saved, question } = await open("/?edit&from=hello", full, server.url);
    await see("Your work is not being saved");
    await click("Download");
    const [file] = await Promise.all([page.waitForEvent("download"), click("hello.bas")]);
    expect(readFileSync(await file.path(), "utf8")).toBe(HELLO);
    await click("Close");
    await click("Hand in");
    await page.keyboard.insertText("山田 花子");
    await page.keyboard.press("Enter");
    await see("as number 1");
    expect(readFileSync(scratch.path("inbox/001-山田-花子.bas"), "utf8")).toBe(HELLO);
    await click("Close");
    await click(/^Open$/);
    await click("New BASIC");
    await question.getByRole("button", { name: "go back" }).click();
    await page.evaluate("globalThis.hasRoom = true");
    await append("20 ?2\n");
    await saved();
    expect(await textsNamed(page, "hello")).toEqual([`${HELLO}20 ?2\n`]);
    expect(await page.getByText("not being saved").count()).toBe(0);
  });
});
