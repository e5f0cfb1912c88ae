import type { Box, Layout } from "./layout";

/** The index of the box under a point, or -1. A `gap` after each counts, so that a tooltip does not flicker. */
export function boxAt(boxes: Box[], x: number, y: number, gap = 0): number {
  return boxes.findIndex(
    (box) => x >= box.x && x < box.x + box.width + gap && y >= box.y && y < box.y + box.height + gap,
  );
}

/** The cell that a key leads to from another; undefined for a key that does not move. */
export function cellAfterKey({ cells }: Layout, from: number, key: string): number | undefined {
  const nearest = (direction: number) => {
    const origin = cells[from]!;
    let best = { index: from, distance: Infinity };
    cells.forEach((box, index) => {
      const ahead = (box.y - origin.y) * direction;
      const distance = ahead + 4 * Math.abs(box.x - origin.x);
      if (ahead > 0 && distance < best.distance) best = { index, distance };
    });
    return best.index;
  };
  switch (key) {
    case "ArrowRight":
      return Math.min(from + 1, cells.length - 1);
    case "ArrowLeft":
      return Math.max(from - 1, 0);
    case "ArrowDown":
      return nearest(1);
    case "ArrowUp":
      return nearest(-1);
    case "Home":
      return 0;
    case "End":
      return cells.length - 1;
    default:
      return undefined;
  }
}
