// Who held which processors when. Each column of pixels shows the machine at one instant, so the work
// of drawing follows the size of the chart, and short jobs get their fair share of it.
import type { Axis, Drawing, Frame, Key, Readout, Shape } from "./drawing.js";
import type { Ink } from "./palette.js";

/** Stretches of time for which an owner, such as a job, held so many rows. */
export interface Blocks {
  owner: ArrayLike<number>;
  start: ArrayLike<number>;
  end: ArrayLike<number>;
  count: ArrayLike<number>;
  /** The lowest row of each. Without it, the blocks of an instant are stacked in the order given. */
  first?: ArrayLike<number>;
}

export interface GanttPlot {
  title: string;
  time: Axis;
  rows: { label: string; count: number };
  blocks: Blocks;
  legend: Key[];
  height: number;
  inkOf(block: number): Ink;
  read(block: number): Readout;
  /** Whether blocks that follow one another touch, so that a gap always means idle time. */
  seamless?: boolean;
  /** Owners to outline. While there are any, the others fade. */
  outlined?: ReadonlyMap<number, "solid" | "dashed">;
  over?(frame: Frame): Shape[];
}

/** The block that holds a row at an instant. */
export function blockAt({ start, end, count, first }: Blocks, time: number, row: number): number | undefined {
  let top = 0;
  for (let i = 0; i < start.length; i++) {
    if (!(start[i] <= time && time < end[i])) continue;
    const low = first ? first[i] : top;
    if (low <= row && row < low + count[i]) return i;
    top += count[i];
  }
  return undefined;
}

type Visit = (block: number, left: number, right: number, low: number) => void;

function visitVisible({ start, end, count, first }: Blocks, frame: Frame, visit: Visit): void {
  const [from, to] = frame.xSpan;
  const scale = frame.width / (to - from);
  const tops = new Float64Array(first ? 0 : Math.ceil(frame.width) + 1);
  for (let i = 0; i < start.length; i++) {
    if (!(end[i] > from && start[i] < to)) continue;
    const left = Math.max(0, Math.round((start[i] - from) * scale));
    const right = Math.min(Math.round(frame.width), Math.round((end[i] - from) * scale));
    if (right <= left) continue;
    if (first) {
      visit(i, left, right, first[i]);
      continue;
    }
    for (let x = left; x < right; ) {
      const [since, low] = [x, tops[x]];
      while (x < right && tops[x] === low) tops[x++] += count[i];
      visit(i, since, x, low);
    }
  }
}

/** A box this large can spare a pixel to set it off from its neighbours. */
const ROOM_FOR_A_GAP = 4;

export function ganttDrawing(plot: GanttPlot): Drawing {
  const { title, time, rows, blocks, legend, height, inkOf, read, seamless, outlined, over } = plot;
  return {
    title,
    legend,
    height,
    zoom: "xy",
    x: time,
    y: { label: rows.label, span: [0, rows.count], unit: "whole" },
    shapes(frame) {
      const [plain, strong] = [new Map<Ink, number[]>(), new Map<Ink, number[]>()];
      const outlines = { solid: [] as number[], dashed: [] as number[] };
      visitVisible(blocks, frame, (block, left, right, low) => {
        const top = Math.max(-2, Math.round(frame.y(low + blocks.count[block])));
        const bottom = Math.min(frame.height + 2, Math.round(frame.y(low)));
        if (bottom <= top) return;
        const outline = outlined?.get(blocks.owner[block]);
        const [layer, ink] = [outline ? strong : plain, inkOf(block)];
        if (!layer.has(ink)) layer.set(ink, []);
        const hasGap = !seamless && right - left >= ROOM_FOR_A_GAP;
        const rowGap = (hasGap || seamless) && bottom - top >= ROOM_FOR_A_GAP ? 1 : 0;
        layer.get(ink)?.push(left, top + rowGap, right - left - (hasGap ? 1 : 0), bottom - top - rowGap);
        if (outline && (blocks.first || right - left >= ROOM_FOR_A_GAP))
          outlines[outline].push(left, top, right - left, bottom - top);
      });
      return [
        ...[...plain].map(([fill, boxes]): Shape => ({ boxes, fill, opacity: outlined?.size ? 0.4 : undefined })),
        ...[...strong].map(([fill, boxes]): Shape => ({ boxes, fill })),
        { boxes: outlines.dashed, stroke: "text", dash: [3, 3] },
        { boxes: outlines.solid, stroke: "text", width: 2 },
        ...(over?.(frame) ?? []),
      ];
    },
    read(x, y) {
      const block = blockAt(blocks, x, y);
      return block === undefined ? undefined : read(block);
    },
  };
}
