import { loadGuests } from "../modules.ts";

const program = await loadGuests<"openDebug" | "openMemory" | "openSocial" | "openWants">("panes");

export const debug = program.openDebug();
export const memory = program.openMemory();
export const social = program.openSocial();
export const wants = program.openWants();
