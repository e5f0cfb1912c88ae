export interface Size {
  width: number;
  height: number;
}

export interface Box extends Size {
  x: number;
  y: number;
}

interface Grid extends Box {
  columns: number;
}

interface Arrangement extends Size {
  cell: Size;
  gap: number;
  /** One for each group: its header, then its parts. */
  blocks: Box[];
  /** One for each part, group after group: its header, then its cells. Without nesting these are the blocks. */
  grids: Grid[];
}

export interface Layout extends Arrangement {
  style: Style;
  /** One for each node, part after part. */
  cells: Box[];
}

export interface Style {
  nested: boolean;
  /** Cells hold devices, and headers one more row of numbers. */
  devices: boolean;
}

interface Spacing {
  header: number;
  between: number;
  narrowest: number;
}

/** Cells this tall hold text. */
export const TEXT_HEIGHT = 32;
export const PART_SPACING: Spacing = { header: 21, between: 12, narrowest: 88 };
const MOST_BLOCKS_ABREAST = 4;

export function blockSpacing({ devices }: Style): Spacing {
  return { header: devices ? 90 : 54, between: 22, narrowest: devices ? 250 : 190 };
}

const sized = (widths: number[], heights = widths) => widths.map((width, at) => ({ width, height: heights[at]! }));

// Largest first: with name and amounts, with name, with the percentage, then colour only.
const CELL_SIZES = [
  ...sized([264, 190, 136, 120, 88, 60, 42], [104, 84, 60, 44, 44, 36, 32]),
  ...sized([28, 24, 21, 18, 16, 14, 12, 11, 10, 9, 8, 7]),
];
// With names and holders, then devices only.
const DEVICE_CELL_SIZES = [
  ...sized([400, 264, 264, 200, 132], [84, 72, 52, 52, 44]),
  ...sized([125, 93, 77, 61, 53, 45, 37, 37], [22, 18, 15, 13, 11, 10, 9, 7]),
];

/**
 * Lays nodes out with the largest cells that fit. If none do, it grows downward.
 *
 * `groups` holds parts, and each part its nodes' widths as shares of a cell's. Narrow nodes share a cell, unless
 * cells are large enough to hold text.
 */
export function layOut(groups: number[][][], space: Size, style: Style): Layout {
  const [shared, alone] = [true, false].map((shares) => groups.map((parts) => parts.map((part) => seat(part, shares))));
  const seatsIn = (cell: Size) => (cell.height < TEXT_HEIGHT ? shared! : alone!);
  const countsIn = (cell: Size) => seatsIn(cell).map((parts) => parts.map((seats) => (seats.at(-1)?.slot ?? -1) + 1));
  const sizes = style.devices ? DEVICE_CELL_SIZES : CELL_SIZES;
  const arrange = (cell: Size) =>
    (style.nested ? nest : abreast)(countsIn(cell), cell, space.width, blockSpacing(style));
  let best = arrange(sizes.at(-1)!);
  // Many small groups are tall for their headers alone, and tiny cells would gain little.
  const height = Math.max(space.height, 1.15 * best.height);
  for (const cell of sizes.filter(({ width }) => width <= space.width)) {
    if ((best = arrange(cell)).height <= height) break;
  }
  // Spare width goes to cells that hold text, so that more of a name shows and the right edge is even.
  const { cell: fitting } = best;
  for (
    let width = Math.floor(fitting.width * 1.4);
    fitting.height >= TEXT_HEIGHT && width > fitting.width;
    width -= 2
  ) {
    const attempt = arrange({ ...fitting, width: Math.min(width, space.width) });
    if (attempt.height > best.height) continue;
    best = attempt;
    break;
  }
  const { cell, gap, grids } = best;
  const { header } = style.nested ? PART_SPACING : blockSpacing(style);
  const pitch = cell.width + gap;
  const cells = seatsIn(cell)
    .flat()
    .flatMap((seats, part) => {
      const { x, y, columns } = grids[part]!;
      return seats.map(({ slot, from, to }) => ({
        x: x + (slot % columns) * pitch + Math.round(from * pitch),
        y: y + header + Math.floor(slot / columns) * (cell.height + gap),
        width: Math.round(to * pitch) - Math.round(from * pitch) - gap,
        height: cell.height,
      }));
    });
  return { ...best, style, cells };
}

/** For each node, the cell that it is in and the stretch of that cell's width that it takes. */
function seat(widths: number[], shares: boolean) {
  let [slot, to] = [-1, 1];
  return widths.map((share) => {
    const width = shares ? share : 1;
    if (to + width > 1) [slot, to] = [slot + 1, 0];
    to += width;
    return { slot, from: to - width, to };
  });
}

function gapOf({ width, height }: Size): number {
  return height >= TEXT_HEIGHT ? 4 : width > height ? 3 : height >= 14 ? 2 : 1;
}

function flattest<Attempt extends { height: number }>(attempts: Attempt[]): Attempt {
  return attempts.reduce((best, attempt) => (attempt.height < best.height ? attempt : best));
}

function abreast(groups: number[][], cell: Size, width: number, spacing: Spacing): Arrangement {
  const { grids, height } = pack(groups.flat(), cell, width, spacing);
  return { width, height, cell, gap: gapOf(cell), blocks: grids, grids };
}

/** Blocks of one width, each with its parts packed inside it. */
function nest(groups: number[][], cell: Size, width: number, { header, between, narrowest }: Spacing): Arrangement {
  const room = Math.floor((width + between) / (Math.max(narrowest, cell.width) + between));
  const most = Math.max(1, Math.min(groups.length, room, MOST_BLOCKS_ABREAST));
  const attempts = Array.from({ length: most }, (_, index) => {
    const blockWidth = Math.floor((width - index * between) / (index + 1));
    const grids: Grid[] = [];
    let [y, bottom] = [0, -between];
    const blocks = groups.map((counts, place) => {
      const x = (place % (index + 1)) * (blockWidth + between);
      if (x === 0) y = bottom + between;
      const inside = pack(counts, cell, blockWidth, PART_SPACING);
      grids.push(...inside.grids.map((grid) => ({ ...grid, x: x + grid.x, y: y + header + grid.y })));
      bottom = Math.max(bottom, y + header + inside.height);
      return { x, y, width: blockWidth, height: header + inside.height };
    });
    return { width, height: Math.max(bottom, 0), cell, gap: gapOf(cell), blocks, grids };
  });
  return flattest(attempts);
}

function pack(counts: number[], cell: Size, width: number, spacing: Spacing) {
  const attempts = [];
  const mostRows = Math.min(Math.max(1, ...counts), 400);
  for (let rows = 1; rows <= mostRows; rows += 1 + Math.floor(rows / 40)) {
    attempts.push(shelve(counts, cell, width, spacing, rows));
  }
  return flattest(attempts);
}

/** Gives each count the columns that it needs to be `rows` tall, and fills shelves from the left. */
function shelve(counts: number[], cell: Size, width: number, { header, between, narrowest }: Spacing, rows: number) {
  const gap = gapOf(cell);
  const pitch = cell.width + gap;
  const mostColumns = Math.max(1, Math.floor((width + gap) / pitch));
  const fewestColumns = Math.ceil((narrowest + gap) / pitch);
  let [x, y, bottom] = [0, 0, 0];
  const grids = counts.map((count): Grid => {
    const columns = Math.min(mostColumns, Math.max(fewestColumns, Math.ceil(count / rows)));
    const [across, down] = [columns * pitch - gap, header + Math.ceil(count / columns) * (cell.height + gap) - gap];
    if (x > 0 && x + across > width) [x, y] = [0, bottom + between];
    const grid = { x, y, columns, width: across, height: down };
    x += across + between;
    bottom = Math.max(bottom, y + down);
    return grid;
  });
  return { grids, height: bottom };
}
