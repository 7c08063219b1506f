// The board of the Goals view, for `web/src/ui/editors/goals/board.rs`. It lays a mind or a chart out,
// draws it, and tells what the user does to it. It knows nothing of the language.

import { Board } from "./board.ts";
import { followKeys } from "./keys.ts";
import { followPointer } from "./pointer.ts";

export { exhibit } from "./exhibit.ts";

export function mount(sheet: HTMLElement, tell: (json: string) => void) {
  const board = new Board(sheet, (gesture) => tell(JSON.stringify(gesture)));
  followPointer(board);
  followKeys(board);
  return board;
}
