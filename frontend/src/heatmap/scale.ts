import { useComputedColorScheme } from "@mantine/core";

type Rgb = readonly [number, number, number];

export interface Palette {
  /** From empty to full. Lightness changes in one direction, so that the scale reads without hue. */
  stops: Rgb[];
  over: string;
  outline: string;
}

const PALETTES: Record<"light" | "dark", Palette> = {
  light: {
    stops: [
      [229, 238, 224],
      [164, 216, 194],
      [88, 180, 190],
      [44, 117, 180],
      [35, 48, 122],
    ],
    over: "#ff9a5c",
    outline: "#b4b7bb",
  },
  dark: {
    stops: [
      [48, 54, 88],
      [46, 96, 150],
      [38, 144, 158],
      [98, 192, 148],
      [228, 236, 150],
    ],
    over: "#ff7a59",
    outline: "#4d5563",
  },
};

export function usePalette(): Palette {
  return PALETTES[useComputedColorScheme("light", { getInitialValueInEffect: false })];
}

export interface Usage {
  requested: number;
  allocatable: number;
}

export function stateOf({ requested, allocatable }: Usage): "overcommitted" | "lacking" | "within" {
  if (requested > allocatable) return "overcommitted";
  return allocatable === 0 ? "lacking" : "within";
}

/** Infinite for a node whose pods request something that it has none of. */
export function shareOf({ requested, allocatable }: Usage): number {
  return requested === 0 ? 0 : requested / allocatable;
}

export const DARK_INK = "#0b0e14";

/** The colour of a share, and the colour of text on it. */
export function shade({ stops, over }: Palette, share: number): { fill: string; ink: string } {
  if (share > 1) return { fill: over, ink: DARK_INK };
  const position = share * (stops.length - 1);
  const index = Math.min(Math.floor(position), stops.length - 2);
  const [from, to] = [stops[index]!, stops[index + 1]!];
  const mix = (channel: 0 | 1 | 2) => Math.round(from[channel] + (to[channel] - from[channel]) * (position - index));
  const [red, green, blue] = [mix(0), mix(1), mix(2)];
  const light = 0.299 * red + 0.587 * green + 0.114 * blue > 125;
  return { fill: `rgb(${red} ${green} ${blue})`, ink: light ? DARK_INK : "#ffffff" };
}

/** How many nodes fall in each of `bins` equal steps from empty to full. */
export function histogram(nodes: Usage[], bins: number): number[] {
  const counts = Array.from({ length: bins }, () => 0);
  for (const node of nodes) {
    if (stateOf(node) === "within") counts[Math.min(Math.floor(shareOf(node) * bins), bins - 1)]! += 1;
  }
  return counts;
}
