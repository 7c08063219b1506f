import { load } from "../modules.ts";

// Lessons run tests too, so their views share the program of the Tests view.
const program = await load<Record<"open" | "openSyllabus" | "openTutor", () => unknown>>("lab");

export const guest = program.open();
export const syllabus = program.openSyllabus();
export const tutor = program.openTutor();
