import type { HeatmapNode } from "../api/schema";
import { shortNodeName } from "../lib/names";
import { describeShare, describeUsage } from "./describe";
import type { Box, Layout } from "./layout";
import { type Palette, shade, shareOf, stateOf } from "./scale";

const NAME_FONT = '11px "JetBrains Mono Variable", monospace';
const SANS = '"Inter Variable", sans-serif';
const MUTED_INK = "#7d8490";
const PADDING = 8;

interface Scene {
  layout: Layout;
  /** In the order of the layout's cells. */
  nodes: HeatmapNode[];
  resource: string;
  palette: Palette;
}

export function paint(canvas: HTMLCanvasElement, { layout, nodes, resource, palette }: Scene): void {
  const ratio = window.devicePixelRatio;
  canvas.width = Math.round(layout.width * ratio);
  canvas.height = Math.round(layout.height * ratio);
  const context = canvas.getContext("2d")!;
  context.scale(ratio, ratio);
  nodes.forEach((node, index) => {
    const box = layout.cells[index]!;
    const ink = paintGround(context, box, node, palette);
    context.fillStyle = context.strokeStyle = ink;
    paintMarks(context, box, node);
    if (box.height >= 32) paintText(context, box, node, resource);
  });
}

/** Gives the colour that shows on the ground. */
function paintGround(context: CanvasRenderingContext2D, box: Box, node: HeatmapNode, palette: Palette): string {
  const radius = Math.min(5, box.height / 6);
  context.beginPath();
  if (stateOf(node) === "lacking") {
    context.roundRect(box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1, radius);
    context.strokeStyle = palette.outline;
    context.stroke();
    return MUTED_INK;
  }
  const { fill, ink } = shade(palette, shareOf(node));
  context.roundRect(box.x, box.y, box.width, box.height, radius);
  context.fillStyle = fill;
  context.fill();
  return ink;
}

/** A filled corner when overcommitted and a stroke across another when cordoned: shapes, as colour may not be seen. */
function paintMarks(context: CanvasRenderingContext2D, { x, y, width, height }: Box, node: HeatmapNode): void {
  const corner = Math.min(14, height * 0.7);
  if (stateOf(node) === "overcommitted") {
    context.beginPath();
    context.moveTo(x + width - corner, y);
    context.lineTo(x + width, y);
    context.lineTo(x + width, y + corner);
    context.fill();
  }
  if (node.cordoned) {
    const stroke = Math.min(18, height);
    context.beginPath();
    context.moveTo(x + width - stroke, y + height);
    context.lineTo(x + width, y + height - stroke);
    context.lineWidth = 2;
    context.stroke();
    context.lineWidth = 1;
  }
}

function paintText(context: CanvasRenderingContext2D, box: Box, node: HeatmapNode, resource: string): void {
  const { x, y, width, height } = box;
  if (height < 44) {
    context.font = `550 11px ${SANS}`;
    context.textAlign = "center";
    context.fillText(describeShare(node), x + width / 2, y + height / 2 + 4);
    return;
  }
  const roomy = height >= 84;
  context.textAlign = "left";
  context.font = NAME_FONT;
  context.fillText(
    shortNodeName(node.name, Math.floor((width - 1.5 * PADDING) / context.measureText("0").width)),
    x + PADDING,
    y + (roomy ? 19 : 16),
  );
  context.font = `600 ${roomy ? 24 : 14}px ${SANS}`;
  context.fillText(describeShare(node), x + PADDING, y + height - (roomy ? 28 : 9));
  if (roomy) {
    context.font = `11.5px ${SANS}`;
    context.fillText(describeUsage(resource, node), x + PADDING, y + height - 10, width - 2 * PADDING);
  }
}
