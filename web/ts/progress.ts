// What Trunk calls while it fetches the page's WebAssembly. It counts bytes after any decompression.

export default () => ({
  onProgress({ current, total }: { current: number; total: number }) {
    document.querySelector(".loading progress")?.setAttribute("value", String(current / total));
  },
  onFailure: (reason: unknown) => reportError(reason),
});
