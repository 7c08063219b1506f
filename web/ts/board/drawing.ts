// What the board is given and what it tells. `web/src/model/goals` has the same types.

export type Spot = [x: number, y: number];

export interface DrawnBox {
  id: string;
  sort: "start" | "steps" | "state" | "any" | "finish" | "fail" | "pursuit" | "handler" | "goal" | "library" | "action";
  /** Of its state or goal. */
  name: string;
  title: string;
  lines: [text: string, depth: number, isStep: boolean][];
  hasMore: boolean;
  repeats: boolean;
  help: string;
  /** Its middle, if the user has placed it. */
  spot: Spot | null;
}

export interface DrawnArrow {
  id: string;
  from: string;
  to: string;
  label: string;
  code: string;
  sort: "plain" | "failure" | "pursuit" | "meanwhile";
}

export interface Drawing {
  /** While this stays the same, so does the camera. */
  key: string;
  title: string;
  isMind: boolean;
  isEditable: boolean;
  boxes: DrawnBox[];
  arrows: DrawnArrow[];
}

export interface Light {
  id: string;
  tone: "running" | "suspended" | "asleep" | "waiting";
  badge: string;
  /** The line at which it is paused. */
  line: number | null;
}

export interface Lights {
  /** The first of an id counts. */
  boxes: Light[];
  arrows: string[];
  selection: string[];
}

export type Gesture =
  | { select: string[] }
  | { recall: string }
  | { open: string }
  | { place: [string, Spot][] }
  | { link: [from: string, to: string | null, pixel: Spot] }
  | { moveHead: [arrow: string, to: string] }
  | { moveTail: [arrow: string, from: string] }
  | { addStep: [code: string, onto: string] }
  | { addState: [code: string, spot: Spot, others: [string, Spot][]] }
  | "back"
  | "copy"
  | "cut"
  | "paste"
  | "delete";
