import { loadGuests } from "../modules.ts";

const program = await loadGuests<"debug" | "memory" | "social" | "wants">("panes");

export const debug = program.debug();
export const memory = program.memory();
export const social = program.social();
export const wants = program.wants();
