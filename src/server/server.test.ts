import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { HARMLESS } from "../../firmware-tests/server/classroom.ts";
import { banner } from "../cli/serve/banner.ts";
import { addOnMessages } from "../diagnostics/catalogue/add-on.ts";
import { hostsOf } from "./addresses.ts";
import { commentRows, messageAsComments } from "./comments.ts";
import { menu } from "./menu.ts";
import { shortName } from "./names.ts";
import { listenFailure } from "./server.ts";

const ready = (name, oldest = "1.0") => ({ name, files: [`${name}.ts`], state: "ready", oldest });

describe("comments", () => {
  test("any text becomes rows that the editor ignores, and loses no letter", () => {
    const text = fc.string({
      unit: fc.oneof(fc.constantFrom("\n", " ", "A", "\x1b", "ĊĊ"), fc.string({ unit: "binary" })),
    });
    const property = fc.property(text, (said) => {
      const rows = commentRows(`A${said}`).join("");
      expect(rows).toMatch(HARMLESS);
      expect(rows.split("A").length).toBe(said.split("A").length + 1);
    });
    fc.assert(property, { seed: 8 });
  });

  test.each(["en", "ja"])("the board has a character for all that it is told in %s", (language) => {
    for (const make of Object.values(addOnMessages)) {
      expect(messageAsComments(make("1", "2"), language).replace("/?1", "")).not.toContain("?");
    }
  });
});

describe("the menu", () => {
  test("shows each program's minimum, and sends older boards to flash", () => {
    const programs = [ready("ososugi"), ready("puzzle", "1.2"), { name: "typo", state: "broken" }];
    expect(menu(programs, 0, "en").split("\n")).toEqual([
      "'Add a name after the /",
      "'NAME                  FIRMWARE",
      "'ososugi               1.0+",
      "'puzzle                1.2+",
      "'typo                  error",
      "'MixJuice needs 1.1.1. On older",
      "'boards use ichigo flash.",
      "",
    ]);
  });

  test.each(["en", "ja"])("in %s, its pages fit the screen and leave no program out", (language) => {
    const programs = Array.from({ length: 40 }, (_, index) => ready(`game${index}-${"x".repeat(index)}`));
    let seen = "";
    for (let page = 1; page; ) {
      const text = menu(programs, page, language);
      expect(text).toMatch(HARMLESS);
      expect(text.split("\n").length).toBeLessThanOrEqual(21);
      seen += text.replaceAll("\n'", "");
      page = Number(/\/\?(\d+)/.exec(text)?.[1]);
    }
    for (const { name } of programs) expect(seen).toContain(name);
  });
});

test("a short name can be typed, and tells apart titles that cannot", () => {
  expect(["My Game (2)", "ＧＡＭＥ１", "v1.2", "-x-"].map(shortName)).toEqual(["my-game-2", "game1", "v1.2", "x"]);
  expect(shortName("ゲーム1")).toMatch(/^1-\d{4}$/);
  expect(shortName("ゲーム1")).not.toBe(shortName("パズル1"));
  expect(shortName("ゲーム".normalize("NFD"))).toBe(shortName("ゲーム"));
});

describe("at the start", () => {
  const card = (address, family = "IPv4", internal = false) => ({ address, family, internal });

  test("the likeliest address comes first", () => {
    const lo = [card("127.0.0.1", "IPv4", true)];
    const interfaces = { lo, docker0: [card("172.17.0.1")], wifi: [card("fe80::1", "IPv6"), card("192.168.0.5")] };
    expect(hostsOf({ address: "0.0.0.0" }, interfaces)).toEqual(["192.168.0.5", "172.17.0.1"]);
    expect(hostsOf({ address: "0.0.0.0" }, { lo })).toEqual(["127.0.0.1"]);
    expect(hostsOf({ address: "::1" }, interfaces)).toEqual(["[::1]"]);
  });

  test("the add-ons get different lines on any port but 80", () => {
    const typed = (port) =>
      banner({ hosts: ["192.168.0.5"], port, onEveryInterface: true }, [ready("game")], undefined).match(/\?"MJ.*/g);
    expect(typed(80)).toEqual(['?"MJ GET 192.168.0.5/game']);
    expect(typed(8080)).toEqual(['?"MJ GET 192.168.0.5:8080/game', '?"MJ PORT 8080', '?"MJ GET 192.168.0.5/game']);
  });

  test.each([
    ["EACCES", "http-port-forbidden"],
    ["EADDRNOTAVAIL", "cannot-listen"],
  ])("%s is explained", (code, id) => {
    expect(listenFailure({ code }, "host", 80)).toMatchObject({ blame: "call", diagnostics: [{ message: { id } }] });
  });
});
