import { expect, test } from "vitest";
import { VirtualBoard } from "../virtual-board/virtual-board.ts";
import { monitor } from "./monitor.ts";
import { ScreenTranslator } from "./terminal.ts";

const OUTPUT = "\x13\x0c\x15\x22\x21\xb1\xff\x15\x1e\x15\x20\x1fA\n";

test("screen codes become ANSI, however the bytes are split", () => {
  const translator = new ScreenTranslator(true);
  const expected = "\x1b[H\x1b[J\x1b[2;3Hｱ🍓\x1b[SA\r\n";
  expect(translator.translate(OUTPUT)).toBe(expected);
  expect([...OUTPUT].map((byte) => translator.translate(byte)).join("")).toBe(expected);
});

test("off a terminal, no byte comes out as a control code but the line feed", () => {
  expect(new ScreenTranslator(false).translate(OUTPUT)).toBe("ｱ🍓A\n");
  const all = String.fromCharCode(...Array(256).keys());
  expect(new ScreenTranslator(false).translate(all).match(/\p{Cc}/gu)).toEqual(["\n"]);
});

test("a board cannot send the terminal an escape sequence", () => {
  expect(new ScreenTranslator(true).translate("\x1b]0;x\x07\x9b")).not.toMatch(/\p{Cc}/u);
});

test("the monitor paces a paste for the smallest buffer, and sends nothing else", async () => {
  const paste = `10 '${"x".repeat(100)}\n20 ?6*7\nRUN\n`;
  const pending = [paste];
  const traffic = { sent: "", received: "" };
  const onTraffic = (kind, text) => {
    traffic[kind] += text;
  };
  await monitor(new VirtualBoard({ firmware: "1.0", frameRate: 50 }), { takeKeys: () => pending.shift(), onTraffic });
  expect(traffic).toEqual({ sent: paste, received: "42\nOK\n" });
});
