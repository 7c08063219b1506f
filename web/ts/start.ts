// Says so if the page cannot start. It is part of `index.html`, so it works when nothing else arrives.

const STALL_MS = 15_000;

/** The page removes these as it starts. */
const part = (selector: string) => document.querySelector<HTMLElement>(`.loading ${selector}`);

function showTrouble(text: string) {
  const [alert, retry] = [part("[role=alert]"), part("button")];
  if (!alert || !retry) return;
  alert.textContent = text;
  retry.hidden = !text;
  retry.onclick = () => location.reload();
}

function fail() {
  clearInterval(watch);
  part("label")?.remove();
  showTrouble("Glassmind could not be loaded. Check the connection. Your scenarios are safe.");
}

let arrived: string | null | undefined = null;
const watch = setInterval(() => {
  const now = part("progress")?.getAttribute("value");
  if (now === undefined) clearInterval(watch);
  showTrouble(now === arrived ? "Nothing has arrived for a while." : "");
  arrived = now;
}, STALL_MS);

// A script that cannot be fetched raises an error that does not bubble.
addEventListener("error", fail, { capture: true });
addEventListener("unhandledrejection", fail);
