import { readFileSync, renameSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { INDEX_PATH } from "../../src/web/protocol.ts";
import { chromiumPath } from "./browser.ts";
import { eventually, pageFixture } from "./page.ts";

const MARKUP = "<img src=x onerror=alert(1)>";
const WARNED = "10 GOTO 10\n20 ?1\n";

describe.skipIf(!chromiumPath)("the page (needs chromium on PATH)", () => {
  const markupName = process.platform === "win32" ? "&lt;b&gt;" : MARKUP;
  const site = pageFixture({
    "sine.bas": "10 ?SIN(30)\n",
    "typo.bas": "10 GOTO 99\n",
    "lang.bas": '10 IF LANG()=1 ?"A"\n',
    "warned.txt": WARNED,
    "maze.bas": "10 ?1\n",
    "maze.help.md": `# The maze\n\nFind the **way** ${MARKUP}\n\n## More\n\n[Out](http://example.test/)\n\n<!-- ja -->\n# 迷路\n出口へ`,
    [`${"ゲーム".normalize("NFD")}.bas`]: "10 ?2\n",
    "なみ.bas": "10 ?3\n",
    // こん漢字 in Shift_JIS.
    "kanji.bas": Buffer.from('10 ?"\x82\xb1\x82\xf1\x8a\xbf\x8e\x9a"\n', "latin1"),
    [`${markupName}.bas`]: `10 ?"${MARKUP}":GOTO 10\n20 ?"${MARKUP}"\n`,
  });
  const open = (options = {}) => site.open({ viewport: { width: 1000, height: 1800 }, ...options });

  test("shows each program's line, memory, listing, findings and downloads, all as text", async () => {
    const { page, card, choose } = await open();
    const { port } = site.server;
    const sine = card("sine");
    await sine.getByText("12 of 1,024 bytes, 1,012 free").waitFor();
    expect(await sine.locator("code").allTextContents()).toEqual([`?"MJ GET 127.0.0.1:${port}/sine`]);
    expect(await sine.locator(".badge, .listing pre").allTextContents()).toEqual(["1.4 and later", "10 ?SIN(30)"]);
    expect(await card("lang").locator(".badge").textContent()).toBe("1.1 to 1.3");

    await choose("MicJack");
    await choose("1.6");
    expect(await sine.locator("code").allTextContents()).toEqual([`?"MJ PORT ${port}`, '?"MJ GET 127.0.0.1/1.6/sine']);
    const [file] = await Promise.all([page.waitForEvent("download"), sine.locator('[href="/1.6/sine.bin"]').click()]);
    expect(readFileSync(await file.path(), "latin1")).toBe("\x13\x0cNEW\n10 ?SIN(30)\n");
    await choose("1.2");
    await sine.locator(".error").first().waitFor();
    expect(await sine.getByRole("button").count()).toBe(0);

    expect(await card("typo").locator(".error mark").textContent()).toContain("99");
    // A finding names no flag and no id.
    await card("kanji").getByText("read as Shift_JIS").waitFor();
    expect(await card("kanji").textContent()).not.toMatch(/--[a-z]|unknown-character|\braw\b/);
    const marked = page.locator("article", { has: page.getByRole("heading", { name: markupName }) });
    expect(await marked.locator(".listing").textContent()).toContain(MARKUP);
    expect(await page.locator("main img").count()).toBe(0);

    site.scratch.write("class/typo.bas", "10 GOTO 10\n");
    rmSync(site.scratch.path("class/sine.bas"));
    await card("typo").getByRole("button", { name: "Play" }).waitFor();
    await sine.waitFor({ state: "detached" });
  });

  test("the choice of board outlasts a change of language, Back and a rename", async () => {
    const { page, card, choose } = await open();
    const chosen = () => page.locator("[name=board]:checked").getAttribute("value");
    expect(await chosen()).toBe("1.4");
    await choose("1.2");
    await page.getByRole("link", { name: "日本語" }).click();
    await card("maze").getByText("出口へ").waitFor();
    expect(await chosen()).toBe("1.2");
    await choose("1.3");
    await page.goBack();
    await eventually(chosen).toBe("1.3");
    renameSync(site.scratch.path("class/lang.bas"), site.scratch.path("class/lang2.bas"));
    await card("lang2").getByText("/1.3/lang2").waitFor();
    await choose("1.0");
    expect(await card("maze").locator("code").count()).toBe(0);
  });

  test("saving a file leaves its findings open and the focus where it was", async () => {
    const { page, card } = await open();
    await card("warned").getByText("Findings").click();
    await card("warned").getByRole("button", { name: "Play" }).focus();
    site.scratch.write("class/warned.txt", `${WARNED}30 ?2\n`);
    await card("warned").getByText("Listing (3 lines)").waitFor();
    expect(await card("warned").locator(".findings").isVisible()).toBe(true);
    expect(await page.evaluate("document.activeElement.textContent")).toBe("Play");
  });

  test("a teacher's help shows on the card and in Play, as text, and follows its file", async () => {
    const { card, press, dialog } = await open();
    await press("maze", "Play");
    expect(await dialog.getByRole("heading").allTextContents()).toEqual(["The maze", "More"]);
    expect(await dialog.locator(".prose").allTextContents()).toEqual([`Find the way ${MARKUP}`, "MoreOut"]);
    expect(await dialog.locator("img, a").count()).toBe(0);
    site.scratch.write("class/maze.help.md", "Keep left.");
    await card("maze").getByText("Keep left.").waitFor();
    expect(await card("maze").locator("h2").textContent()).toBe("maze");
  });

  test("search looks past width, composition and the kind of kana, and a download keeps its name", async () => {
    const { page } = await open();
    const found = async (query) => {
      await page.getByRole("searchbox").fill(query);
      return page.locator("article:visible h2").allTextContents();
    };
    for (const query of ["ゲーム", "げーむ", "ｹﾞｰﾑ"]) expect(await found(query)).toEqual(["ゲーム"]);
    expect(await found("ＴＹＰＯ")).toEqual(["typo"]);
    expect(await found("zzz")).toEqual([]);
    await page.getByText('No program matches "zzz"').waitFor();
    await found("なみ");
    expect(await page.getByRole("link", { name: ".bas" }).getAttribute("download")).toBe("なみ-1.4.bas");
  });

  test.each([
    ["stopped", (route) => route.abort()],
    ["frozen", () => {}],
  ])("a %s server is reported in sight of a reader who has scrolled down", async (_, answer) => {
    const { page, card } = await open({ viewport: { width: 800, height: 500 } });
    await card("warned").scrollIntoViewIfNeeded();
    await page.route(`**${INDEX_PATH}`, answer);
    const notice = page.getByRole("alert");
    await notice.getByText("not answering").waitFor();
    expect(await page.evaluate("scrollY")).toBeGreaterThan(500);
    expect((await notice.boundingBox()).y).toBeGreaterThanOrEqual(0);
    await page.unrouteAll({ behavior: "ignoreErrors" });
    await notice.waitFor({ state: "hidden" });
  });
});
