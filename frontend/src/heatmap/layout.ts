export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

export interface Block extends Box {
  columns: number;
}

export interface Layout extends Size {
  cell: Size;
  gap: number;
  /** One for each group: its header, then its cells. */
  blocks: Block[];
  /** One for each node, group after group. */
  cells: Box[];
}

export const HEADER_HEIGHT = 54;
const BLOCK_GAP = 22;
const MIN_BLOCK_WIDTH = 190;

// Largest first: with name and amounts, with name, with the percentage, then colour only.
const CELL_SIZES = [
  { width: 264, height: 104 },
  { width: 190, height: 84 },
  { width: 136, height: 60 },
  { width: 136, height: 44 },
  { width: 90, height: 52 },
  { width: 60, height: 36 },
  { width: 42, height: 32 },
  ...[28, 24, 21, 18, 16, 14, 12, 11, 10, 9, 8, 7].map((side) => ({ width: side, height: side })),
];

/** Lays groups of the given sizes out with the largest cells that fit. If none do, it grows downward. */
export function layOut(counts: number[], space: Size): Layout {
  const attempts = CELL_SIZES.filter((cell) => cell.width <= space.width || cell === CELL_SIZES.at(-1)).map((cell) =>
    flattest(counts, cell, space.width),
  );
  // Many small groups are tall for their headers alone, and tiny cells would gain little.
  const height = Math.max(space.height, 1.15 * attempts.at(-1)!.height);
  const layout = widened(
    counts,
    attempts.find((attempt) => attempt.height <= height)!,
  );
  const { cell, gap } = layout;
  const cells = layout.blocks.flatMap((block, group) =>
    Array.from({ length: counts[group]! }, (_, index) => ({
      x: block.x + (index % block.columns) * (cell.width + gap),
      y: block.y + HEADER_HEIGHT + Math.floor(index / block.columns) * (cell.height + gap),
      ...cell,
    })),
  );
  return { ...layout, cells };
}

/** Gives spare width to cells that hold text, so that more of a name shows and the right edge is even. */
function widened(counts: number[], layout: Omit<Layout, "cells">): Omit<Layout, "cells"> {
  const { width, height } = layout.cell;
  if (width === height) return layout;
  for (let wider = Math.min(Math.floor(width * 1.4), layout.width); wider > width; wider -= 1) {
    const attempt = flattest(counts, { width: wider, height }, layout.width);
    if (attempt.height <= layout.height) return attempt;
  }
  return layout;
}

function flattest(counts: number[], cell: Size, width: number): Omit<Layout, "cells"> {
  const mostRows = Math.min(Math.max(1, ...counts), 120);
  const attempts = Array.from({ length: mostRows }, (_, index) => shelve(counts, cell, width, index + 1));
  return attempts.reduce((best, attempt) => (attempt.height < best.height ? attempt : best));
}

/** Gives each group the columns that it needs to be `rows` tall, and fills shelves from the left. */
function shelve(counts: number[], cell: Size, width: number, rows: number): Omit<Layout, "cells"> {
  const gap = cell.height >= 32 ? 4 : cell.height >= 14 ? 2 : 1;
  const pitch = cell.width + gap;
  const mostColumns = Math.max(1, Math.floor((width + gap) / pitch));
  const fewestColumns = Math.ceil((MIN_BLOCK_WIDTH + gap) / pitch);
  let x = 0;
  let y = 0;
  let bottom = 0;
  const blocks = counts.map((count) => {
    const columns = Math.min(mostColumns, Math.max(fewestColumns, Math.ceil(count / rows)));
    const size = {
      width: columns * pitch - gap,
      height: HEADER_HEIGHT + Math.ceil(count / columns) * (cell.height + gap) - gap,
    };
    if (x > 0 && x + size.width > width) {
      x = 0;
      y = bottom + BLOCK_GAP;
    }
    const block = { x, y, columns, ...size };
    x += size.width + BLOCK_GAP;
    bottom = Math.max(bottom, y + size.height);
    return block;
  });
  return { width, height: bottom, cell, gap, blocks };
}

/** The index of the cell under a point, or -1. The gaps count, so that a tooltip does not flicker. */
export function cellAt({ cells, gap }: Layout, x: number, y: number): number {
  return cells.findIndex(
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
