import { useComputedColorScheme } from "@mantine/core";
import { useMemo } from "react";

/** From least to most, in RGB. */
type Stops = (readonly [number, number, number])[];

const SCALES = {
  light: {
    // Lightness changes in one direction, so that the scale reads without hue.
    sequential: [
      [229, 238, 224],
      [164, 216, 194],
      [88, 180, 190],
      [44, 117, 180],
      [35, 48, 122],
    ] as Stops,
    diverging: [
      [33, 90, 168],
      [134, 184, 222],
      [238, 238, 235],
      [245, 178, 110],
      [178, 74, 12],
    ] as Stops,
    alarm: "#ff9a5c",
    held: "#2f5aa5",
    placed: "#6cc3c3",
  },
  dark: {
    sequential: [
      [48, 54, 88],
      [46, 96, 150],
      [38, 144, 158],
      [98, 192, 148],
      [228, 236, 150],
    ] as Stops,
    diverging: [
      [132, 196, 255],
      [48, 104, 168],
      [34, 39, 49],
      [164, 96, 40],
      [255, 184, 104],
    ] as Stops,
    alarm: "#ff7a59",
    held: "#3a6bb5",
    placed: "#7fd6b4",
  },
};

const PAGE_COLORS = ["surface", "track", "line", "text", "muted", "faint"] as const;

export type Palette = (typeof SCALES)["light"] & Record<(typeof PAGE_COLORS)[number], string>;

/** The scales, and the page's own colours, which a canvas cannot take from CSS by name. */
export function usePalette(): Palette {
  const scheme = useComputedColorScheme("light", { getInitialValueInEffect: false });
  return useMemo(() => {
    const style = getComputedStyle(document.documentElement);
    const page = Object.fromEntries(PAGE_COLORS.map((name) => [name, style.getPropertyValue(`--${name}`)]));
    return { ...SCALES[scheme], ...page } as Palette;
  }, [scheme]);
}

export const DARK_INK = "#0b0e14";

/** The colour at a position from 0 to 1, and the colour of text on it. */
export function shade(stops: Stops, position: number): { fill: string; ink: string } {
  const along = position * (stops.length - 1);
  const index = Math.min(Math.floor(along), stops.length - 2);
  const [from, to] = [stops[index]!, stops[index + 1]!];
  const mix = (channel: 0 | 1 | 2) => Math.round(from[channel] + (to[channel] - from[channel]) * (along - index));
  const [red, green, blue] = [mix(0), mix(1), mix(2)];
  const light = 0.299 * red + 0.587 * green + 0.114 * blue > 125;
  return { fill: `rgb(${red} ${green} ${blue})`, ink: light ? DARK_INK : "#ffffff" };
}

export interface Scale {
  title: string;
  /** From least to most, each with its number of nodes. */
  bins: { fill: string; label: string; count: number }[];
  /** Evenly spaced, from end to end. */
  ticks: string[];
}

interface Extent {
  least: number;
  most: number;
  format: (value: number) => string;
  /** The values are whole numbers. */
  whole?: boolean;
}

const BINS = 20;

/** A colour scale, with a histogram of the values on it. */
export function scaleOf(title: string, stops: Stops, values: number[], extent: Extent): Scale {
  const { least, most, format, whole } = extent;
  // Whole numbers get bins of equal, whole widths; otherwise some bins would hold more values than others.
  const width = whole ? Math.ceil((most - least + 1) / BINS) : (most - least) / BINS;
  const bins = Array.from({ length: whole ? Math.ceil((most - least + 1) / width) : BINS }, (_, bin) => {
    const from = least + bin * width;
    const to = Math.min(from + width - (whole ? 1 : 0), most);
    const label = from === to ? format(from) : `${format(from)} – ${format(to)}`;
    return { fill: shade(stops, positionOf((from + to) / 2, extent)).fill, label, count: 0 };
  });
  for (const value of values) bins[Math.min(Math.floor((value - least) / width + 1e-9), bins.length - 1)]!.count += 1;
  const middle = (least + most) / 2;
  const ticks = whole && !Number.isInteger(middle) ? [least, most] : [least, middle, most];
  return { title, bins, ticks: [...new Set(ticks)].map(format) };
}

export function positionOf(value: number, { least, most }: Pick<Extent, "least" | "most">): number {
  return most > least ? (value - least) / (most - least) : 1;
}
