import { expect, test } from "vitest";
import { describePorts, onlyLikelyPort, openFailure, portName } from "./adapters.ts";

const arduino = { path: "COM3", vendorId: "2341", productId: "0043", manufacturer: "Arduino" };
const adapter = (path, more) => ({ path, vendorId: "10C4", productId: "EA60", ...more });

test("the only likely adapter is taken, and an unknown device never is", () => {
  const choose = (...ports) => onlyLikelyPort(describePorts(ports, "win32"));
  expect(choose({ path: "COM1" }, arduino, adapter("COM12"))).toBe("COM12");
  expect(() => choose(adapter("COM4"), adapter("COM12"))).toThrow("More than one");
  expect(() => choose(arduino)).toThrow("No USB serial adapter");
});

test("with no adapter, the advice is --virtual", () => {
  const advice = expect.objectContaining({ en: expect.stringContaining("--virtual") });
  const diagnostics = [expect.objectContaining({ message: expect.objectContaining({ advice }) })];
  expect(() => onlyLikelyPort([])).toThrow(expect.objectContaining({ blame: "program", diagnostics }));
});

test("macOS's two names for one adapter count once", () => {
  const names = ["/dev/tty.usbserial-0001", "/dev/tty.SLAB_USBtoUART"];
  const ports = names.map((path) => adapter(path, { locationId: "14100000" }));
  expect(onlyLikelyPort(describePorts(ports, "darwin"))).toBe("/dev/cu.usbserial-0001");
});

test.each(["com12", "COM12:", "\\\\.\\COM12"])("%s is COM12 on Windows", (path) => {
  expect(portName(path, "win32")).toBe("COM12");
});

test.each([
  ["Error: No such file or directory, cannot open /dev/block", "port-missing"],
  ["Opening /dev/block: File not found", "port-missing"],
  ["Error: Permission denied, cannot open /dev/block", "port-denied"],
  ["Error Resource temporarily unavailable Cannot lock port", "port-busy"],
  ["Error: Resource busy, cannot open /dev/block", "port-busy"],
  ["Opening /dev/block: Access denied", "port-busy"],
  ["Error: Is a directory, cannot open /dev/block", "port-unusable"],
])("%j is %s", (cause, id) => {
  expect(openFailure("/dev/block", cause).diagnostics[0].message.id).toBe(id);
});
