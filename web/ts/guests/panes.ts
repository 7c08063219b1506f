import { loadGuests } from "../modules.ts";

const { open } = await loadGuests<"open">("panes");

export const debug = open("debug");
export const why = open("why");
export const senses = open("senses");
export const memory = open("memory");
export const social = open("social");
export const wants = open("wants");
export const own = open("own");
export const shortcuts = open("shortcuts");
