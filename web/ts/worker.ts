// Runs parts of a job. `web/src/bin/lab.rs` is the other side.

export interface Setup {
  /** The address of the script that wasm-bindgen wrote for that program. */
  glue: string;
  module: WebAssembly.Module;
  job: string;
}

export type Assignment = number;

interface Bench {
  run(part: number): string;
}

interface Glue {
  initSync(options: { module: WebAssembly.Module }): void;
  Bench: new (job: string) => Bench;
}

async function setUp({ glue, module, job }: Setup) {
  const lab = (await import(glue)) as Glue;
  lab.initSync({ module });
  return new lab.Bench(job);
}

let bench: Promise<Bench> | undefined;

onmessage = ({ data }: MessageEvent<Setup | Assignment>) => {
  if (typeof data !== "number") bench = setUp(data);
  else bench?.then((ready) => postMessage(`[${data},${ready.run(data)}]`)).catch(reportError);
};
