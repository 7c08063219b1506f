import { loadGuests } from "../modules.ts";

const program = await loadGuests<"open" | "roll">("editors");

export const guest = program.open();
/** For `web/src/ui/roller.rs`. */
export const roll = program.roll;
