import type { Diagnostic } from "./types.js";

/** A scenario's text has mistakes. The message gives each error with its place. */
export class ScenarioError extends Error {
  override readonly name = "ScenarioError";
  /** The errors and warnings, in the order of the text. */
  readonly diagnostics: readonly Diagnostic[];

  constructor(diagnostics: readonly Diagnostic[]) {
    const told = ({ file, line, column, message, hint }: Diagnostic) => `${file ? `${file}:` : ""}${line}:${column}: ${message}${hint ? ` (${hint})` : ""}`;
    super(diagnostics.filter((found) => found.severity === "error").map(told).join("\n"));
    this.diagnostics = diagnostics;
  }
}

/** Makes a call into the core, and turns its refusal into an `Error`. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown === "string") throw new Error(thrown, { cause: thrown });
    throw Array.isArray(thrown) ? new ScenarioError(thrown as Diagnostic[]) : thrown;
  }
}
