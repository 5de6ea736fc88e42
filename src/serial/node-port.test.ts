import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MockBinding } from "@serialport/binding-mock";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { fromImage } from "../basic/program.ts";
import { runInRealTime } from "../virtual-board/real-time.ts";
import { VirtualBoard } from "../virtual-board/virtual-board.ts";
import { flash } from "./flash.ts";
import { openPort, usbPortsInSysfs } from "./node-port.ts";

const lines = Array.from({ length: 8 }, (_, index) => ({ number: index + 1, text: `?"\xb1\xff ${"=".repeat(20)}"` }));
const program = { lines, data: [] };

afterEach(() => MockBinding.reset());

/** A mock port with a virtual board behind it. By default its control lines fail, as a pseudo-terminal's do. */
async function mockPort(firmware, setLines = () => Promise.reject(new Error("Inappropriate ioctl for device"))) {
  const virtual = new VirtualBoard({ firmware, latencyMs: 1 });
  MockBinding.createPort("mock");
  let opened = null;
  const open = async (options) => {
    opened = await MockBinding.open(options);
    const live = runInRealTime(virtual, (bytes) => opened.isOpen && opened.emitData(Buffer.from(bytes)));
    onTestFinished(() => live.stop());
    const write = opened.write.bind(opened);
    opened.write = (bytes) => write(bytes).then(() => live.write(bytes));
    opened.set = (lines) => setLines(lines, virtual.board);
    return opened;
  };
  const port = await openPort("mock", { binding: { ...MockBinding, open } });
  onTestFinished(() => port.close());
  return { virtual, port, opened };
}

test("flashes through the serialport package at 115200 8N1", async () => {
  const { virtual, port, opened } = await mockPort("1.4");
  expect(await flash(port, { program: () => program })).toMatchObject({ verified: true, firmware: { name: "1.4" } });
  expect(fromImage(virtual.board.image).lines).toEqual(lines);
  expect(opened.openOptions).toMatchObject({ baudRate: 115200, dataBits: 8, parity: "none", hupcl: false });
});

test("DTR and RTS are released, and a board that they held in reset is waited for", async () => {
  const settings = [];
  const { port } = await mockPort("1.6", async (lines, board) => {
    settings.push(lines);
    board.reset();
  });
  expect(await flash(port, { program: () => program })).toMatchObject({ verified: true, retries: 0 });
  expect(settings).toMatchObject([{ dtr: false, rts: false, brk: false }]);
});

test("a write that fails midway is a lost connection", async () => {
  const { port, opened } = await mockPort("1.6");
  const onProgress = ({ done }) => {
    if (done > 0) opened.write = () => Promise.reject(new Error("Input/output error"));
  };
  await expect(flash(port, { program: () => program, onProgress })).rejects.toThrow("connection to the board was lost");
});

test("a missing port and a busy one are told apart", async () => {
  await mockPort("1.6");
  await expect(openPort("other", { binding: MockBinding })).rejects.toThrow("There is no serial port");
  await expect(openPort("mock", { binding: MockBinding })).rejects.toThrow("Another program is using");
});

test.skipIf(process.platform === "win32")("finds adapters in sysfs, for where udevadm is missing", () => {
  const root = mkdtempSync(join(tmpdir(), "ichigo-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const folder of ["usb/1-1/1-1:1.0/ttyUSB0", "tty/ttyUSB0", "tty/ttyS0"])
    mkdirSync(join(root, folder), { recursive: true });
  writeFileSync(join(root, "usb/1-1/idVendor"), "1a86\n");
  writeFileSync(join(root, "usb/1-1/idProduct"), "7523\n");
  symlinkSync(join(root, "usb/1-1/1-1:1.0/ttyUSB0"), join(root, "tty/ttyUSB0/device"));
  expect(usbPortsInSysfs(join(root, "tty"))).toEqual([{ path: "/dev/ttyUSB0", vendorId: "1a86", productId: "7523" }]);
  expect(usbPortsInSysfs(join(root, "absent"))).toEqual([]);
});
