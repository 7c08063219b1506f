// Measures the native build. scripts/bench gives it a part, and the builds of `ticks` to run.

import { measureCliffs, measureRealistic } from "./native.ts";

const [part, program = "", released = ""] = process.argv.slice(2);
await (part === "native" ? measureRealistic(program, released) : measureCliffs(program));
