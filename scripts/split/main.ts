// Splits the built page's WebAssembly in two: what the first moments of a visit run, and the rest,
// which is fetched after the first frame. A function in the wrong half costs time and breaks nothing.

import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import { visit } from "./visit.ts";

function wasmSplit(...args: string[]) {
  const features = ["--enable-simd", "--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
  execFileSync("wasm-split", [...features, ...args], { stdio: "inherit" });
}

const folder = process.argv[2] ?? "dist";
const script = readdirSync(folder).find((file) => /^glassmind-web.*\.js$/.test(file));
if (!script) throw new Error(`the page's script is not in ${folder}`);
const glue = join(folder, script);
const [first, rest] = [glue.replace(/\.js$/, "_bg.wasm"), glue.replace(/\.js$/, "_rest.wasm")];

const source = readFileSync(new URL("loader.ts", import.meta.url), "utf8");
const loader = ts.transpile(source, { target: ts.ScriptTarget.ES2022, removeComments: true }).replace("export {};", "");
for (const [hook] of loader.matchAll(/__wbg_\w+/g)) {
  if (!readFileSync(glue, "utf8").includes(`function ${hook}(`)) throw new Error(`${glue} has no ${hook}`);
}

const scratch = mkdtempSync(join(tmpdir(), "glassmind-"));
try {
  const [instrumented, merged] = [join(scratch, "instrumented.wasm"), join(scratch, "profile")];
  wasmSplit("--instrument", first, "-o", instrumented);
  const profiles = (await visit(folder, first, instrumented)).map((profile, index) => {
    writeFileSync(`${merged}-${index}`, profile);
    return `${merged}-${index}`;
  });
  wasmSplit("--merge-profiles", ...profiles, "-o", merged);
  wasmSplit(first, "--profile", merged, "-o1", first, "-o2", rest);
  appendFileSync(glue, `{\n${loader}}\n`);
} finally {
  rmSync(scratch, { recursive: true });
}
