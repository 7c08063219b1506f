// Shapes, in cells.

import type { Point } from "glassmind";

export type Pen = CanvasRenderingContext2D;

export function penOf(canvas: HTMLCanvasElement): Pen {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser cannot draw on a canvas");
  return pen;
}

export function disc(pen: Pen, { x, y }: Point, radius: number, fill: string | CanvasGradient): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

/** A circle, or a share of one from the top. */
export function ring(pen: Pen, { x, y }: Point, radius: number, colour: string, width: number, share = 1): void {
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.beginPath();
  pen.arc(x, y, radius, -Math.PI / 2, (2 * share - 0.5) * Math.PI);
  pen.stroke();
}

export function line(pen: Pen, from: Point, to: Point, colour: string, width: number): void {
  [pen.strokeStyle, pen.lineWidth] = [colour, width];
  pen.beginPath();
  pen.moveTo(from.x, from.y);
  pen.lineTo(to.x, to.y);
  pen.stroke();
}

export function box(pen: Pen, x: number, y: number, width: number, height: number, fill: string, round = 0): void {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x, y, width, height, round);
  pen.fill();
}

export function polygon(pen: Pen, corners: readonly Point[], fill: string | CanvasGradient): void {
  pen.fillStyle = fill;
  pen.beginPath();
  for (const { x, y } of corners) pen.lineTo(x, y);
  pen.fill();
}

/** Colours spaced evenly from a point out to a radius. */
export function glow(pen: Pen, { x, y }: Point, radius: number, ...colours: string[]): CanvasGradient {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  colours.forEach((colour, index) => gradient.addColorStop(index / (colours.length - 1), colour));
  return gradient;
}

/** Draws about a point, with x along a heading. */
export function about(pen: Pen, { x, y }: Point, heading: number, draw: () => void): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate((-heading * Math.PI) / 180);
  draw();
  pen.restore();
}
