import { openGuest } from "../modules.ts";

export const guest = await openGuest("wants");
