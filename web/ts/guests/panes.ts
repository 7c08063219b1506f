import { loadGuests } from "../modules.ts";

const program = await loadGuests<"memory" | "social" | "wants">("panes");

export const memory = program.memory();
export const social = program.social();
export const wants = program.wants();
