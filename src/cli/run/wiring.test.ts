import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { aqm0802 } from "../../emulator/add-ons/aqm0802.ts";
import { Board } from "../../emulator/board.ts";
import { packagePath } from "../../host/files.ts";
import { pagesIn } from "../../host/pages.ts";
import { InputKeys } from "./input-keys.ts";
import { TerminalView } from "./terminal-view.ts";

const cwd = mkdtempSync(join(tmpdir(), "ichigo-wiring-"));
afterAll(() => rmSync(cwd, { recursive: true }));

function file(name, content) {
  mkdirSync(dirname(join(cwd, name)), { recursive: true });
  writeFileSync(join(cwd, name), content);
  return name;
}

function run(args, input = "") {
  const env = { ...process.env, LC_ALL: "C" };
  const command = [packagePath("bin/ichigo.js"), "run", ...(Array.isArray(args) ? args : args.split(" "))];
  return spawnSync(process.execPath, command, { cwd, input, encoding: "utf8", env });
}

const json = (args, input) => JSON.parse(run(`${args} --json`, input).stdout);
const natural = (name) => file(name, readFileSync(packagePath("firmware-tests/programs/natural", name)));

test("--set reaches the program, and its outputs reach --json", () => {
  file("sensor.bas", "10 WAIT60:IF ANA(2)>500 LED 1:PWM 2,145:PWM3,5,10:LET[0],1,2,255:WS.LED1,2\n");
  expect(json("sensor.bas --set ana2=500 --set ana2=600@2").pins).toEqual({ led: false, outputs: 0, pwm: {} });
  expect(json("sensor.bas --set ana2=0 --set ana2=600@0.5").pins).toEqual({
    led: true,
    outputs: 64,
    pwm: { 2: { width: 145, period: 2000, angle: 90 }, 3: { width: 5, period: 10 } },
    ledStrip: ["#0201ff", "#0201ff"],
  });
});

test("--json has what machine code cost", () => {
  const { serial, machineCode } = json(file("usr.bas", "10 POKE #700,2,48,112,71\n20 ?USR(#700,5)\n"));
  expect([serial, machineCode]).toEqual(["7\nOK\n", { calls: 1, cycles: 4, stackBytes: 0 }]);
});

test("the profiler suggests the function that loops, and not the small one that it calls", () => {
  const source = `import { print, random } from "ichigo/board";
    let seed = random(9);
    function next(): number { seed = seed * 75 + 74; seed ^= seed >> 3; seed += 9; return seed & 7; }
    function total(): number { let sum = 0; for (let i = 0; i < 40; i++) sum += next() * next(); return sum; }
    print(total());`;
  expect(json(`${file("hot.ts", source)} --profile`)).toMatchObject({
    profile: { 0: { name: "next" } },
    suggestNative: "total",
  });
});

describe("programs for devices run with flags alone", () => {
  test("a thermometer", () => {
    const flags = "--device adt7410,temperature=21.5 --set adt7410.temperature=-3@0.5 --max-seconds 2";
    expect(json(`${natural("adt7410.ts")} ${flags}`)).toMatchObject({
      serial: "21.5 C\n-3.0 C\n",
      devices: { adt7410: { address: 0x48, temperature: -3 } },
    });
  });

  test("a display", () => {
    const { stderr } = run(`${natural("lcd.ts")} --device aqm0802 --set ana2=600 --max-seconds 2`);
    expect(stderr).toContain("[LIGHT   ]\n[600     ]\n");
  });

  test("a logger", () => {
    file("web/update", "'OK\n");
    const { serial, devices } = json(`${natural("mixjuice.ts")} --mixjuice web --set ana2=7 --max-seconds 3`);
    const argument = "example.invalid/update?key=ABCD1234&field1=7";
    expect([serial, devices.mixjuice.sent]).toMatchObject([`MJ GET ${argument}\n`, [{ argument, answered: true }]]);
    expect(run("--device mixjuice", '?"MJ GET a/b\n').stderr).toContain("no page for a/b");
  });
});

test("MixJuice's folder gives its own files and no others", () => {
  for (const name of ["site/h/a.txt", "site/a.txt", "site/index.txt", "site/.env", "secret"]) file(name, name);
  symlinkSync(join(cwd, "secret"), join(cwd, "site/link"));
  const page = (address) => Buffer.from(pagesIn(join(cwd, "site"))(address) ?? "").toString();
  expect(["H:80/A.TXT?x=/1", "http://g/a.txt", "g"].map(page)).toEqual([
    "site/h/a.txt",
    "site/a.txt",
    "site/index.txt",
  ]);
  expect(["g/../secret", "../secret", "g/..\\secret", "g/link", "g/.env", "g/a.txt/b", "g/\0"].map(page).join("")).toBe(
    "",
  );
});

describe("slots", () => {
  const first = file("slot0.bas", '10 S=7:LRUN 1\n20 ?"BACK";S\n');

  test("a program calls another, which comes back to slot 0", () => {
    file("slot1.bas", "10 S=S+1:LRUN 0,20\n");
    expect(json(`${first} --slot 1=slot1.bas`).serial).toBe("BACK8\nOK\n");
  });

  test("an error is placed in the slot's own file", () => {
    const { error } = json(`${first} --slot 1=${file("fails.bas", "10 A=1:?1/0\n")}`);
    expect(error).toMatchObject({ text: "Divide by 0", source: { file: "fails.bas", column: 8 } });
  });

  test("the text of several parts runs in the slots that it names, and in no others", () => {
    const both = file("both.bas", "\ufeff' slot 2\r\nNEW\r\n1 S=7:LRUN0\r\n' slot 0\r\nNEW\r\n1 ?S\r\n");
    expect(json(both).serial).toBe("7\nOK\n");
    expect(run(`${both} --slots 0-1`).stderr).toContain("made for slots 2,0");
  });

  test("a line that a later part has twice is reported", () => {
    const both = file("twice.bas", "' slot 0\nNEW\n1 LRUN1\n' slot 1\nNEW\n1 ?1\n1 ?2\n");
    expect(run(both).stderr).toMatch(/twice\.bas:7:1.*line-replaced/);
  });

  test("format does not take the first of several parts for the whole", () => {
    const both = file("two.bas", "' slot 0\nNEW\n1 LRUN1\n' slot 1\nNEW\n1 ?1\n");
    const command = [packagePath("bin/ichigo.js"), "format", both];
    expect(spawnSync(process.execPath, command, { cwd, encoding: "utf8" })).toMatchObject({ status: 1, stdout: "" });
  });

  test("a mistake that prevents a cut is named", () => {
    const big = file("too-big.bas", readFileSync(packagePath("firmware-tests/split/too-big.bas")));
    expect(run(`${big} --slots 0-3 --target 1.0`).stderr).toMatch(/PWM.*split-hazard/s);
  });

  test("an image of data goes in as it is", () => {
    file("data.img", Uint8Array.of(9, 200, 7));
    expect(json("--slot 101=data.img", "POKE#700,4,1:?I2CR(80,#700,2,#800,1),[0]\n").serial).toBe("0 200\nOK\n");
  });

  test("a folder keeps what was saved, and not what a flag put there", () => {
    run("--slot-folder a/saves --device eeprom", "1 ?FILE()\nSAVE2\nSAVE200\n");
    run(`--slot-folder a/saves --slot 2=${first} --slot 3=${first}`);
    expect(readdirSync(join(cwd, "a/saves"))).toEqual(["ichigo-slots.json", "slot-2.img", "slot-200.img"]);
    expect(json("--slot-folder a/saves", "LRUN2\nLRUN200\n").serial).toBe("2\nOK\n200\nOK\n");
  });

  const MARK = '{"format":1,"slotBytes":1024}';
  test.each([
    ["slot-folder-foreign", { "slot-0.img": "x".repeat(1024) }],
    ["slot-folder-foreign", { "slot-0.img": "x".repeat(1024), "ichigo-slots.json": '{"format":2}' }],
    ["slot-folder-foreign", { "slot-0.img": "x".repeat(1024), "ichigo-slots.json": "{" }],
    ["slot-folder-size", { "slot-0.img": "x".repeat(4096), "ichigo-slots.json": MARK.replace("1024", "4096") }],
    ["slot-file-foreign", { "slot-0.img": "my notes", "ichigo-slots.json": MARK }],
  ])("%s leaves a folder as it was", (id, files) => {
    const folder = mkdtempSync(join(cwd, "kept-"));
    for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
    expect(run(["--slot-folder", folder], "SAVE0\n")).toMatchObject({ status: 2, stderr: expect.stringContaining(id) });
    const after = readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), "utf8")]);
    expect(Object.fromEntries(after)).toEqual(files);
  });
});

test.each([
  ["--set light=1", "btn, in1-in11, ana0-ana11"],
  ["--set ana2=1024", "whole number from 0 to 1023"],
  ["--set in1=0.5", "whole number from 0 to 1"],
  ["--set btn=1@-1", "NAME=VALUE[@SECONDS]"],
  ["--set adt7410.temperature=1", "once it is attached"],
  ["--device constructor", "adt7410, aqm0802, bme280, eeprom, mixjuice"],
  ["--device bme280,address=0x48", "0x76, 0x77"],
  ["--device bme280,humidity=101", "from 0 to 100"],
  ["--device eeprom,size=1", "kilobits"],
  ["--device eeprom --device eeprom", "same address"],
  ["--mixjuice nowhere", "no folder"],
  ["--slot 4=slot0.bas", "0 to 3, and the EEPROM 100 to 227"],
  [`--slot 1=${file("big.img", new Uint8Array(1025))}`, "a slot holds 1024"],
  ["--slot slot0.bas", "N=FILE"],
  ["--slot 1=nothing.bas", "nothing.bas"],
  ["--slot 1=slot0.bas --slot 1=slot0.bas", "would both fill slot 1"],
  [
    `--slot 1=${file("long.bas", Array.from({ length: 200 }, (_, at) => `${at + 1} A=1\n`).join(""))}`,
    '"long.bas" has 1600',
  ],
  ["--slot-folder slot0.bas", 'the folder "slot0.bas"'],
])("%s is refused with a way out", (flags, advice) => {
  expect(run(flags)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(advice) });
});

test("the terminal's panel shows the outputs and the devices, and its keys move the inputs", () => {
  const board = new Board();
  board.attach(aqm0802());
  const keys = new InputKeys(board, ["IN3"]);
  for (const key of ["up", "up", "next", "down", "down"]) keys.press(key);
  board.type("LED1:OUT2,1:PWM3,240:PWM4,1,4:LET[0],9,0,0,0,9,9:WS.LED2:?IN(3),ANA(2)\n").run();
  expect(board.serial).toBe("1 895\nOK\n");
  const output = new TerminalView("", keys).update(board, undefined, 80, 24);
  for (const row of ["ana2 895", "LED * ", "OUT 010000", "PWM3 240 180°", "PWM4 1 25%", "GM", "[        ]"])
    expect(output).toContain(`| ${row}\x1b`);
});
