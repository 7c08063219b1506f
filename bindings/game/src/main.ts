import { Controls, nameKeys } from "./controls.js";
import { FRAME, Heist } from "./heist.js";
import { element, showStatus, write } from "./hud.js";
import { Screen } from "./screen.js";

/** After a longer pause, such as a hidden tab's, the game does not catch up. */
const LONGEST_LAG = 0.25;

const canvas = element("map", HTMLCanvasElement);
const curtain = element("curtain", HTMLElement);
const play = element("play", HTMLButtonElement);

const scenario = await (await fetch("moonstone.glass")).text();
let heist = await Heist.start(scenario);
let screen = new Screen(canvas, heist);
let [lag, lastFrame] = [0, 0];

const inPlay = (action: () => void) => () => {
  if (!curtain.hidden) return;
  action();
  canvas.focus();
  showStatus(heist);
};
const [throwPebble, snuff] = [inPlay(() => heist.throwPebble()), inPlay(() => heist.snuff())];
const controls = new Controls(canvas, (event) => screen.toMap(event), { Space: throwPebble, KeyE: snuff, KeyR: downloadRecording });

/** Of the night that is being played, or that has just ended. */
function downloadRecording(): void {
  const href = URL.createObjectURL(new Blob([heist.world.recording()]));
  Object.assign(document.createElement("a"), { href, download: "moonstone.glassrec" }).click();
  URL.revokeObjectURL(href);
  if (curtain.hidden) canvas.focus();
}

async function begin(): Promise<void> {
  play.disabled = true;
  const fresh = await Heist.start(scenario);
  heist.world.free();
  [heist, screen, lag, lastFrame] = [fresh, new Screen(canvas, fresh), 0, performance.now()];
  curtain.hidden = true;
  canvas.focus();
  requestAnimationFrame(animate);
}

function animate(now: number): void {
  lag = Math.min(lag + (now - lastFrame) / 1000, LONGEST_LAG);
  lastFrame = now;
  const tick = heist.world.tick;
  for (; lag >= FRAME && !heist.world.ending; lag -= FRAME) heist.frame(controls.steering(heist.world.body(heist.you)));
  if (heist.world.tick !== tick) showStatus(heist);
  screen.draw();
  const { ending } = heist.world;
  if (!ending) return void requestAnimationFrame(animate);
  write("headline", ending.won ? "Away, into the night" : "Caught");
  write("story", `${ending.why} The night lasted ${Math.round(heist.frames * FRAME)} seconds.`);
  offerPlay("Play again");
}

function offerPlay(label: string): void {
  [curtain.hidden, play.disabled, play.textContent] = [false, false, label];
  play.focus();
}

play.addEventListener("click", () => void begin());
element("throw", HTMLButtonElement).addEventListener("click", throwPebble);
element("snuff", HTMLButtonElement).addEventListener("click", snuff);
element("recording", HTMLButtonElement).addEventListener("click", downloadRecording);
new ResizeObserver(() => screen.draw()).observe(canvas);
showStatus(heist);
offerPlay("Play");
void nameKeys();
