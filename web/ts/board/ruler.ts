import type { Measure } from "./typeset.ts";

/** Measures text in an element's font. */
export function measureIn(sheet: HTMLElement): Measure {
  const [ruler, family] = [new OffscreenCanvas(1, 1).getContext("2d"), getComputedStyle(sheet).fontFamily];
  return (text, isTitle) => {
    if (!ruler) return 0;
    ruler.font = `${isTitle ? "600 13px" : "12px"} ${family}`;
    return ruler.measureText(text).width;
  };
}
