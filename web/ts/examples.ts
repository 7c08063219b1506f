// The examples' texts. esbuild puts every file that the pattern can match into this script.

export async function read(path: string) {
  const stem = path.replace(/\.glass$/, "");
  return ((await import(`../../static/examples/${stem}.glass`)) as { default: string }).default;
}
