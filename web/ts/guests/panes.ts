import { load } from "../modules.ts";

const program = await load<Record<"memory" | "social" | "wants", () => unknown>>("panes");

export const memory = program.memory();
export const social = program.social();
export const wants = program.wants();
