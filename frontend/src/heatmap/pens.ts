import { shortNodeName } from "../lib/names";
import type { Look } from "./coloring";
import { type Box, TEXT_HEIGHT } from "./layout";
import type { Palette } from "./scale";

export type Context = CanvasRenderingContext2D;

/** Browsers draw nothing at all on a canvas with a longer side. */
const LONGEST_SIDE = 32_000;

const MONO_ADVANCE = 0.6;

export const sans = (size: number, weight = 400) => `${weight} ${size}px "Inter Variable", sans-serif`;
const mono = (size: number) => `${size}px "JetBrains Mono Variable", monospace`;

/** Sizes a canvas in CSS pixels, and clears it. */
export function prepare(canvas: HTMLCanvasElement, width: number, height: number, ratio = devicePixelRatio): Context {
  const scale = Math.min(ratio, LONGEST_SIDE / Math.max(width, height));
  const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const context = canvas.getContext("2d")!;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.clearRect(0, 0, width, height);
  return context;
}

export interface Pen {
  font: string;
  color: string;
  align?: CanvasTextAlign;
  /** Longer text is cut short. */
  width?: number;
}

/** Gives the width of what it wrote. */
export function write(context: Context, text: string, x: number, y: number, pen: Pen): number {
  const { width = Infinity } = pen;
  Object.assign(context, { font: pen.font, fillStyle: pen.color, textAlign: pen.align ?? "left" });
  let [shown, taken] = [text, context.measureText(text).width];
  for (let length = Math.floor((text.length * width) / taken); taken > width; length -= 1) {
    shown = length > 0 ? `${text.slice(0, length)}…` : "";
    taken = shown ? context.measureText(shown).width : -Infinity;
  }
  context.fillText(shown, x, y);
  return Math.max(taken, 0);
}

export function writeName(context: Context, name: string, x: number, y: number, width: number, color: string): void {
  const size = width < 100 ? 10 : 11;
  write(context, shortNodeName(name, Math.floor(width / (size * MONO_ADVANCE))), x, y, { font: mono(size), color });
}

export function fillBox(context: Context, { x, y, width, height }: Box, color: string): void {
  context.fillStyle = color;
  // Thousands of plain rectangles are several times quicker, and their corners are too small to see.
  if (Math.min(width, height) < 12) return context.fillRect(x, y, width, height);
  context.beginPath();
  context.roundRect(x, y, width, height, Math.min(5, height / 6));
  context.fill();
}

export function paintLook(context: Context, box: Box, look: Look, palette: Palette): void {
  const { x, y, width, height } = box;
  const alpha = context.globalAlpha;
  if (look.fill) {
    if (look.tinted) context.globalAlpha = alpha * 0.3;
    fillBox(context, box, look.fill);
  } else {
    context.globalAlpha = alpha * (height < 12 ? 0.45 : 0.7);
    context.strokeStyle = palette.faint;
    context.lineWidth = 1;
    if (height < 12) context.strokeRect(x + 0.5, y + 0.5, width - 1, height - 1);
    else {
      context.beginPath();
      context.roundRect(x + 0.5, y + 0.5, width - 1, height - 1, Math.min(5, height / 6));
      context.stroke();
    }
  }
  context.globalAlpha = alpha;
  if (look.mark) paintMark(context, box, look.mark, look.tinted && look.mark !== "dot" ? look.fill! : look.ink);
}

export function paintMark(context: Context, box: Box, mark: NonNullable<Look["mark"]>, color: string): void {
  const { x, y, width, height } = box;
  const [right, bottom, holdsText] = [x + width, y + height, height >= TEXT_HEIGHT];
  // A sign goes in the middle of a small cell, and out of the text's way in a large one.
  const reach = holdsText ? 3.5 : Math.max(1.5, Math.min(width, height) * 0.22);
  const [cx, cy] = holdsText ? [right - 9, height < 44 ? y + 7 : bottom - 13] : [x + width / 2, y + height / 2];
  const line = (fromX: number, fromY: number, toX: number, toY: number) => {
    context.moveTo(fromX, fromY);
    context.lineTo(toX, toY);
  };
  context.fillStyle = context.strokeStyle = color;
  context.lineWidth = height >= 12 ? 1.6 : 1;
  context.beginPath();
  if (mark === "corner") {
    const side = Math.min(14, height * 0.7);
    line(right - side, y, right, y);
    context.lineTo(right, y + side);
    return context.fill();
  }
  if (mark === "dot") {
    context.arc(cx, cy, reach, 0, 2 * Math.PI);
    return context.fill();
  }
  if (mark === "stroke") {
    const side = Math.min(holdsText ? 13 : 18, width, height);
    line(right - side, bottom, right, bottom - side);
  } else if (mark === "hatch") {
    context.lineWidth = 0.8;
    const pitch = Math.min(6, (width + height) / 2);
    for (let along = pitch; along < width + height - 2; along += pitch) {
      const [across, down] = [Math.min(along, width), Math.min(along, height)];
      line(x + along - down, y + down, x + across, y + along - across);
    }
  } else if (mark === "cross") {
    line(cx - reach, cy - reach, cx + reach, cy + reach);
    line(cx - reach, cy + reach, cx + reach, cy - reach);
  } else if (!holdsText) {
    // Where there is text, it carries the sign.
    line(cx - reach, cy, cx + reach, cy);
    if (mark === "plus") line(cx, cy - reach, cx, cy + reach);
  }
  context.stroke();
}
