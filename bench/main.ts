// Measures the WebAssembly build beside its peers. Run it with scripts/bench.

import { cpus } from "node:os";
import { parseArgs } from "node:util";

import { measureCrossing } from "./crossing.ts";
import { measureCrowd } from "./crowd.ts";
import { measureGuards } from "./guards.ts";
import { measureRoutes } from "./routes.ts";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { maps: { type: "string", default: "../shared/maps/movingai" }, full: { type: "boolean", default: false } },
});

console.log(`Node ${process.version} on ${cpus()[0]?.model ?? "an unknown processor"}`);
if (positionals.includes("routes")) await measureRoutes(values.maps);
if (positionals.includes("crossing")) await measureCrossing();
if (positionals.includes("crowd")) await measureCrowd(values.full);
if (positionals.includes("guards")) await measureGuards();
