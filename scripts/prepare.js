// npm runs this in a clone, and also when a project links to an installed copy, which has nothing to build.
import { existsSync } from "node:fs";

process.argv.push("--types");
if (existsSync("src")) await import("./build.js");
