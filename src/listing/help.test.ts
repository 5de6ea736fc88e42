import { expect, test } from "vitest";
import { helpFileOf, readHelp } from "./help.ts";

const read = (text, encoding = "utf8") => readHelp(Buffer.from(text, encoding), "maze.help.md");
const BOTH = "# Maze\n\nGet out.\n\n## Rules\n\nNo jumping.\n\n> `GOAL` Out!\n\n<!-- ja -->\n# 迷路\n出口へ\n";

test.each([
  ["UTF-8", BOTH, "utf8"],
  ["Notepad's UTF-8", `\ufeff${BOTH.replaceAll("\n", "\r\n")}`, "utf8"],
  ["wide spaces", BOTH.replace("# 迷", "#\u3000迷").replace("` Out", "`\u00a0Out"), "utf8"],
  ["UTF-16", `\ufeff${BOTH}`, "utf16le"],
])("help in %s is parted by language, into title, brief, rules and captions", (_, text, encoding) => {
  expect(read(text, encoding)).toEqual({
    en: {
      title: "Maze",
      brief: "Get out.",
      rules: "## Rules\n\nNo jumping.",
      captions: [{ shown: "GOAL", text: "Out!" }],
    },
    ja: { title: "迷路", brief: "出口へ", rules: "", captions: [] },
  });
});

test("help in one language serves both", () => {
  for (const help of [read("出口"), read("<!--JA-->\n出口"), read("\x8f\x6f\x8c\xfb", "latin1")]) {
    expect([help.en.brief, help.ja.brief]).toEqual(["出口", "出口"]);
  }
});

test("help past its limit is refused", () => {
  expect(() => read("x".repeat(16 * 1024 + 1))).toThrow(/over 16 KB/);
});

test("a program's help has its name", () => {
  expect(["a/maze.ts", "maze.BAS", "maze.bas.txt", "v1.2.bas"].map(helpFileOf)).toEqual([
    "a/maze.help.md",
    "maze.help.md",
    "maze.help.md",
    "v1.2.help.md",
  ]);
});
