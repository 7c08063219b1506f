// Everything that moves.

import type { Body, Point } from "glassmind";
import { AIMING_TIME, type Bolt, FRAME, type Heist, KINDLING_TIME, type Search } from "./heist.js";
import { about, box, disc, glow, line, type Pen, polygon, ring } from "./pen.js";
import { distance, isOpaque, isSolid, offset, reach, terrainAt, turned } from "./space.js";

const ORIGIN = { x: 0, y: 0 };
const GATE = { x: 0.7, y: 12.7, width: 2.6, height: 1.6 };

export class Figures {
  /** Heads turn once a tick, so what is shown follows a little behind. */
  readonly #gazes = new Map<number, number>();
  #drawnAt = 0;

  constructor(
    private readonly pen: Pen,
    private readonly heist: Heist,
  ) {}

  draw(): void {
    const { pen, heist } = this;
    const [guards, you, stone] = [heist.all("guard"), heist.world.body(heist.you), heist.world.body("moonstone")];
    const share = 1 - 0.75 ** (heist.frames - this.#drawnAt);
    this.#drawnAt = heist.frames;
    for (const { id, gaze } of [...guards, you]) this.#gazes.set(id, turned(this.#gazes.get(id) ?? gaze, gaze, share));

    pen.lineCap = "round";
    this.#gate(stone.carrier !== null);
    for (const search of heist.searches) this.#search(search);
    for (const guard of guards) this.#cone(guard);
    for (const door of heist.all("door")) this.#door(door);
    for (const { at, range, age } of heist.ripples) ring(pen, at, range * Math.sqrt(age / 0.8), `rgb(200 220 255 / ${0.5 - age * 0.6})`, 0.05);
    for (const lamp of heist.all("lamp")) this.#lamp(lamp, heist.world.get("glow", lamp) !== 0);
    for (const { lamp, age } of heist.kindlings) ring(pen, lamp, 0.38, "#ffc46b", 0.07, age / KINDLING_TIME);
    for (const bolt of heist.bolts) this.#bolt(bolt);
    for (const guard of guards) this.#guard(guard);
    this.#thief(you);
    this.#stone(stone);
    const key = heist.world.body("vault_key");
    this.#key(key.carrier === null ? key : offset(key, 140, 0.5));
    for (const { by, words } of heist.speech.values()) this.#label(offset(heist.world.body(by), 90, 0.95), words, "#f4ead6", "#241a10");
    const lamp = heist.lampInReach();
    if (lamp) this.#label(offset(lamp, 90, 0.7), "E · snuff", "#0b0f1ccc", "#ffd9a0");
  }

  get #time(): number {
    return this.heist.frames * FRAME;
  }

  #gate(isGoal: boolean): void {
    const { x, y, width, height } = GATE;
    box(this.pen, x, y, width, height, `rgb(110 230 190 / ${isGoal ? 0.26 + 0.08 * Math.sin(4 * this.#time) : 0.1})`, 0.2);
    this.#label({ x: x + width / 2, y: y + 0.32 }, "GATE", "#0000", "#8eeac8");
  }

  #search({ belief, spot }: Search): void {
    for (let index = 0; index < belief.length; index += 3) {
      const [x = 0, y = 0, heat = 0] = belief.subarray(index);
      box(this.pen, x - 0.46, y - 0.46, 0.92, 0.92, `rgb(255 60 70 / ${0.2 * heat})`, 0.12);
    }
    if (spot) ring(this.pen, spot, 0.3 + 0.04 * Math.sin(8 * this.#time), "#ff8a80", 0.06);
  }

  /** Bright where you would be in view, which is further off where the light falls. */
  #cone(guard: Body): void {
    const { pen, heist } = this;
    const read = (name: string) => Number(heist.world.get(name, guard));
    const [width, range, inTheDark] = [read("vision_width"), read("vision_range"), read("night_vision")];
    const rim = Array.from({ length: 81 }, (_, ray) => {
      const heading = (this.#gazes.get(guard.id) ?? 0) + width * (ray / 80 - 0.5);
      return offset(guard, heading, reach(heist.obstacles, guard, heading, range, isOpaque));
    });
    const awareness = heist.world.awareness(guard, heist.you);
    const tint = (opacity: number) => `hsl(${awareness > 0 ? 50 - 50 * awareness : 205} 100% ${80 - 22 * awareness}% / ${opacity})`;
    polygon(pen, [guard, ...rim], tint(0.05));
    pen.save();
    pen.clip();
    pen.beginPath();
    pen.arc(guard.x, guard.y, range * inTheDark, 0, 2 * Math.PI);
    heist.light.forEach((light, cell) => {
      const [x, y] = [cell % heist.world.width, Math.floor(cell / heist.world.width)];
      if (light > inTheDark && distance(guard, { x, y }) <= range * light) pen.rect(x - 0.5, y - 0.5, 1, 1);
    });
    pen.fillStyle = tint(0.27);
    pen.fill();
    pen.restore();
  }

  #door(door: Body): void {
    const { pen, heist } = this;
    const isAcross = isSolid(terrainAt(heist.ground, door.x - 1, door.y));
    about(pen, door, isAcross ? 0 : 90, () => {
      if (heist.world.get("is_open", door)) return box(pen, -0.5, -0.5, 0.14, 0.7, "#a0693a", 0.03);
      box(pen, -0.5, -0.2, 1, 0.4, "#a0693a", 0.04);
      line(pen, { x: -0.45, y: 0 }, { x: 0.45, y: 0 }, "#6b4423", 0.03);
      if (heist.world.get("needs", door) !== null) this.#key(ORIGIN);
    });
  }

  #key(at: Point): void {
    ring(this.pen, offset(at, 180, 0.15), 0.1, "#ffd84a", 0.07);
    line(this.pen, offset(at, 180, 0.05), offset(at, 0, 0.27), "#ffd84a", 0.07);
    line(this.pen, offset(at, 0, 0.2), { x: at.x + 0.2, y: at.y + 0.12 }, "#ffd84a", 0.07);
  }

  #lamp(at: Point, isBurning: boolean): void {
    disc(this.pen, at, 0.23, "#59607a");
    disc(this.pen, at, 0.17, "#14161f");
    if (!isBurning) return;
    const size = 0.6 + 0.04 * Math.sin(11 * this.#time + at.x) + 0.03 * Math.sin(17 * this.#time);
    disc(this.pen, at, size, glow(this.pen, at, size, "#fffbe8", "#ffc35cdd", "#ff902033", "#ff902000"));
  }

  #bolt({ at, heading, age }: Bolt): void {
    if (age > AIMING_TIME) return line(this.pen, at, offset(at, heading, -0.5), "#fff2dc", 0.07);
    const end = offset(at, heading, reach(this.heist.obstacles, at, heading, 30, isSolid));
    line(this.pen, at, end, `rgb(255 80 70 / ${0.25 + age})`, 0.04);
  }

  #guard(guard: Body): void {
    const { pen } = this;
    disc(pen, offset(guard, 300, 0.08), 0.38, "#0006");
    about(pen, guard, this.#gazes.get(guard.id) ?? 0, () => {
      line(pen, { x: 0.1, y: 0.1 }, { x: 0.56, y: 0.1 }, "#b98b55", 0.07);
      line(pen, { x: 0.44, y: -0.1 }, { x: 0.44, y: 0.3 }, "#d5dbe6", 0.045);
      box(pen, -0.2, -0.38, 0.4, 0.76, "#c8453c", 0.2);
      disc(pen, ORIGIN, 0.21, "#8d97ab");
      disc(pen, { x: 0.02, y: 0 }, 0.14, "#dde3ee");
    });
    const awareness = this.heist.world.awareness(guard, this.heist.you);
    if (awareness === 0) return;
    ring(pen, guard, 0.54, "#000a", 0.14);
    ring(pen, guard, 0.54, `hsl(${50 - 50 * awareness} 100% 62%)`, 0.1, awareness);
  }

  #thief(you: Body): void {
    const { pen, heist } = this;
    if (heist.world.get("pebbles", you) !== 0) ring(pen, heist.aim(), 0.11, "#bfe3ff66", 0.03);
    const sinceHurt = (heist.frames - heist.hurtAt) * FRAME;
    if (sinceHurt < 0.5) disc(pen, you, 0.5 + sinceHurt, `rgb(255 70 60 / ${0.7 - 1.4 * sinceHurt})`);
    disc(pen, you, 0.7, glow(pen, you, 0.7, "#6fc3ff55", "#6fc3ff00"));
    pen.globalAlpha = terrainAt(heist.ground, you.x, you.y) === "bush" ? 0.55 : 1;
    about(pen, you, this.#gazes.get(you.id) ?? 0, () => {
      polygon(pen, [{ x: 0, y: -0.3 }, { x: -0.46, y: -0.18 }, { x: -0.38, y: 0 }, { x: -0.46, y: 0.18 }, { x: 0, y: 0.3 }], "#27598f");
      box(pen, -0.17, -0.32, 0.34, 0.64, "#3d86cf", 0.17);
      disc(pen, { x: 0.12, y: 0 }, 0.14, "#f0cba6");
      disc(pen, { x: 0.01, y: 0 }, 0.19, "#86c5fa");
    });
    pen.globalAlpha = 1;
  }

  #stone(stone: Body): void {
    const { pen } = this;
    const [at, size] = stone.carrier === null ? [stone, 0.3] : [offset(stone, 60, 0.45), 0.17];
    const halo = size * (3 + 0.4 * Math.sin(2.5 * this.#time));
    disc(pen, at, halo, glow(pen, at, halo, "#a8ecffcc", "#6fd0ff33", "#6fd0ff00"));
    const [top, right, bottom, left] = [offset(at, 90, size), offset(at, 0, size * 0.75), offset(at, 270, size), offset(at, 180, size * 0.75)];
    polygon(pen, [top, right, bottom, left], "#5ec1ee");
    polygon(pen, [top, at, left], "#fff");
    polygon(pen, [top, right, at], "#c4f1ff");
    polygon(pen, [right, bottom, at], "#3b93cf");
  }

  #label(at: Point, words: string, paper: string, ink: string): void {
    const { pen } = this;
    // Browsers lay out a font of less than a pixel badly, so this is drawn large and scaled down.
    const scale = 1 / 50;
    pen.save();
    pen.font = "600 16px system-ui, sans-serif";
    const width = pen.measureText(words).width + 18;
    const margin = (width * scale) / 2 - 0.4;
    pen.translate(Math.min(Math.max(at.x, margin), this.heist.world.width - 1 - margin), Math.max(at.y, -0.15));
    pen.scale(scale, scale);
    box(pen, -width / 2, -14, width, 28, paper, 9);
    [pen.fillStyle, pen.textAlign, pen.textBaseline] = [ink, "center", "middle"];
    pen.fillText(words, 0, 1);
    pen.restore();
  }
}
