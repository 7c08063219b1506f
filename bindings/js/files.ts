import * as check from "./check.js";

/** A scenario's paths and texts as the core takes them, with the opened file first. */
export function pathsAndTexts(text: unknown, path: unknown, files: unknown): [paths: string[], texts: string[]] {
  const opened = check.text(text, "the scenario");
  if (!check.isObject(files) || Symbol.iterator in files) throw check.wrong("`files`", "an object of texts by their paths", files);
  const others = Object.entries(files);
  return [
    [check.text(path, "`path`"), ...others.map(([other]) => other)],
    [opened, ...others.map(([other, content]) => check.text(content, `the file \`${other}\``))],
  ];
}
