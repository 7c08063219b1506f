// Shares the parts of a job among workers. Each runs the Tests view's own WebAssembly, compiled once.

import { beside } from "./modules.ts";
import type { Assignment, Setup } from "./worker.ts";

const MOST_WORKERS = 8;
/** Outcomes are handed over in bundles, so that the page is drawn no more often than this. */
const REPORT_MS = 120;

/**
 * `report` is given JSON: a list of parts, each with its outcome. `fail` is given no reason if a worker
 * could not be fetched. Gives the function that stops it.
 */
export function start(
  glue: string,
  module: WebAssembly.Module,
  job: string,
  parts: number,
  mostWorkers: number,
  report: (outcomes: string) => void,
  fail: (why: string) => void,
) {
  let [next, done] = [0, 0];
  const unreported: string[] = [];
  const flush = () => {
    if (unreported.length > 0) report(`[${unreported.splice(0).join()}]`);
  };
  const timer = setInterval(flush, REPORT_MS);

  const hire = () => {
    const worker = new Worker(beside("worker.js"), { type: "module" });
    const assign = () => {
      if (next < parts) worker.postMessage(next++ satisfies Assignment);
    };
    worker.onerror = (event: Event) => {
      event.preventDefault();
      fail(event instanceof ErrorEvent ? event.message : "");
    };
    worker.onmessage = ({ data }: MessageEvent<string>) => {
      unreported.push(data);
      if (++done === parts) flush();
      assign();
    };
    worker.postMessage({ glue, module, job } satisfies Setup);
    assign();
    return worker;
  };

  // One core is left to the page.
  const cores = Math.max(navigator.hardwareConcurrency - 1, 1);
  const workers = Array.from({ length: Math.min(cores, mostWorkers, MOST_WORKERS) }, hire);
  return () => {
    clearInterval(timer);
    for (const worker of workers) worker.terminate();
  };
}
