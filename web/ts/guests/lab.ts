import { loadGuests } from "../modules.ts";

// Lessons run tests too, so their views share the program of the Tests view.
const program = await loadGuests<"open" | "openSyllabus" | "openTutor">("lab");

export const guest = program.open();
export const syllabus = program.openSyllabus();
export const tutor = program.openTutor();
