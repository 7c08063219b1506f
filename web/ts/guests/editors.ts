import { loadGuests } from "../modules.ts";

export const guest = (await loadGuests<"open">("editors")).open();
