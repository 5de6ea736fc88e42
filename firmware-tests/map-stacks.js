// Vitest writes stack traces itself, and does not know the source maps of what load-typescript.js has loaded.
import { findSourceMap } from "node:module";

function inSource(frame, file, line, column) {
  const { originalLine, originalColumn } = findSourceMap(file)?.findEntry(line - 1, column - 1) ?? {};
  return originalLine === undefined ? frame : `${file}:${originalLine + 1}:${originalColumn + 1}`;
}

// This runs before each test file, and a worker has many.
const format = Error.prepareStackTrace?.unmapped ?? Error.prepareStackTrace;
const mapped = (error, frames) => format(error, frames).replace(/(file:\S+\.ts):(\d+):(\d+)/g, inSource);
if (format) Error.prepareStackTrace = Object.assign(mapped, { unmapped: format });
