// Skeletons of four NAS Parallel Benchmarks, class A, with the messages of their MPI version 3.3.1.

import { InputError } from "../../../base/errors.js";
import { floorLog2, isPowerOfTwo, twoTo } from "../../../base/math/elementary.js";
import { type ProgramValues, programs } from "../../../catalog/processes/programs.js";
import type { Code } from "../code.js";
import { allReduce } from "./collectives.js";

const DOUBLE = 8;

/** The sides of a grid of the processes, shortest first. */
function gridOf(code: Code, name: string, axes: number, most: number): number[] {
  if (!isPowerOfTwo(code.size) || code.size > most) {
    throw new InputError(
      `program "${name}" needs a power of two up to ${most} as its number of processes, not ${code.size}.`,
      [...code.path, "processes"],
    );
  }
  return Array.from({ length: axes }, (_, axis) => twoTo(Math.floor((floorLog2(code.size) + axis) / axes)));
}

/** What one process computes in one iteration. */
function iterationTime(code: Code, name: "lu" | "mg" | "cg", work: number): number {
  return work / Number(programs[name].settings.iterations.default) / code.size;
}

export function ep(code: Code, { work }: ProgramValues<"ep">): void {
  code.compute(work / code.size);
  for (const values of [1, 1, 10]) allReduce(code, values * DOUBLE);
}

const LU_EDGE = 64;
const LU_PLANES = LU_EDGE - 2;
/** Each point holds five unknowns. */
const LU_POINT = 5 * DOUBLE;

export function lu(code: Code, { iterations, work }: ProgramValues<"lu">): void {
  const [rows, columns] = gridOf(code, "lu", 2, 1024);
  const axes = [
    { at: code.rank % columns, length: columns, stride: 1 },
    { at: Math.floor(code.rank / columns), length: rows, stride: columns },
  ];
  const neighbours = (direction: number): { rank: number; plane: number; face: number }[] =>
    axes.flatMap(({ at, length, stride }, axis) => {
      if (at + direction < 0 || at + direction >= length) return [];
      const across = axes[1 - axis];
      const points = LU_EDGE / across.length;
      const interior = points - Number(across.at === 0) - Number(across.at === across.length - 1);
      return [
        { rank: code.rank + direction * stride, plane: interior * LU_POINT, face: 2 * points * LU_EDGE * LU_POINT },
      ];
    });
  allReduce(code, LU_POINT);
  code.repeat(iterations, () => {
    for (const direction of [1, -1]) {
      code.repeat(LU_PLANES, () => {
        for (const { rank } of neighbours(-direction)) code.receive(rank);
        code.compute(iterationTime(code, "lu", work) / (2 * LU_PLANES));
        for (const { rank, plane } of neighbours(direction)) code.send(rank, plane);
      });
    }
    const all = [...neighbours(1), ...neighbours(-1)];
    for (const { rank, face } of all) code.send(rank, face);
    for (const { rank } of all) code.receive(rank);
  });
  allReduce(code, LU_POINT);
}

/** The level of each halo exchange in one cycle. Level k has an edge of 2^k points. */
const MG_CYCLE = [7, 6, 5, 4, 3, 2, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 8];
const MG_FINEST = 8;
const MG_POINTS = MG_CYCLE.reduce((sum, level) => sum + twoTo(3 * level), 0);

/** One process's view of the periodic grid. Where a level has fewer points than an axis has processes, some sit out. */
class Multigrid {
  private readonly sides: number[];
  private readonly strides: number[];
  private readonly at: number[];

  constructor(private readonly code: Code) {
    this.sides = gridOf(code, "mg", 3, 4096);
    this.strides = [1, this.sides[0], this.sides[0] * this.sides[1]];
    this.at = this.sides.map((side, axis) => Math.floor(code.rank / this.strides[axis]) % side);
  }

  /** Computes a level's share of `cycleTime`, and exchanges its halo. */
  relax(level: number, cycleTime: number): void {
    if (!this.sides.every((_, axis) => this.hasPoints(level, axis))) return;
    const points = this.sides.reduce((product, _, axis) => product * this.extent(level, axis), 1);
    this.code.compute((cycleTime * this.code.size * points) / MG_POINTS);
    for (const axis of this.sides.keys()) {
      if (this.sides[axis] === 1) continue;
      for (const peer of this.peers(level, axis)) this.code.send(peer, this.face(level, axis));
      for (const peer of this.peers(level, axis)) this.code.receive(peer);
    }
  }

  /** The processes that sat out the level below get its faces from their neighbours. */
  rejoin(level: number): void {
    for (const axis of this.sides.keys()) {
      const takesPart = this.sides.every((_, other) => this.hasPoints(other <= axis ? level : level - 1, other));
      if (!takesPart || this.spacing(level, axis) === this.spacing(level - 1, axis)) continue;
      for (const peer of this.peers(level, axis)) {
        if (this.hasPoints(level - 1, axis)) this.code.send(peer, this.face(level - 1, axis));
        else this.code.receive(peer);
      }
    }
  }

  private spacing(level: number, axis: number): number {
    return Math.max(1, this.sides[axis] / twoTo(level));
  }

  private extent(level: number, axis: number): number {
    return Math.max(1, twoTo(level) / this.sides[axis]);
  }

  private hasPoints(level: number, axis: number): boolean {
    return (this.at[axis] + 1) % this.spacing(level, axis) === 0;
  }

  private peers(level: number, axis: number): number[] {
    const [at, side, spacing] = [this.at[axis], this.sides[axis], this.spacing(level, axis)];
    return [spacing, side - spacing].map((ahead) => this.code.rank + (((at + ahead) % side) - at) * this.strides[axis]);
  }

  /** A face includes the halos of the axes before it. */
  private face(level: number, axis: number): number {
    return this.sides.reduce(
      (bytes, _, other) => (other === axis ? bytes : bytes * (this.extent(level, other) + (other < axis ? 2 : 0))),
      DOUBLE,
    );
  }
}

export function mg(code: Code, { iterations, work }: ProgramValues<"mg">): void {
  const grid = new Multigrid(code);
  const norms = (): void => code.repeat(2, () => allReduce(code, DOUBLE));
  grid.relax(MG_FINEST, 0);
  norms();
  code.repeat(iterations, () => {
    for (const [i, level] of MG_CYCLE.entries()) {
      if (level > MG_CYCLE[i - 1]) grid.rejoin(level);
      grid.relax(level, iterationTime(code, "mg", work));
    }
  });
  norms();
}

const CG_ORDER = 14_000;
const CG_PRODUCTS = 26;

export function cg(code: Code, { iterations, work }: ProgramValues<"cg">): void {
  const [rows, columns] = gridOf(code, "cg", 2, 4096);
  const vector = DOUBLE * Math.ceil(CG_ORDER / columns);
  // With twice as many columns as rows, neighbouring pairs are transposed as one.
  const pair = columns / rows;
  const block = Math.floor(code.rank / pair);
  const transpose = pair * ((block % rows) * rows + Math.floor(block / rows)) + (code.rank % pair);
  const reduceRow = (bytes: number): void => {
    for (let bit = columns / 2; bit >= 1; bit /= 2) code.exchange(code.rank ^ bit, bytes);
  };
  code.repeat(iterations, () => {
    code.repeat(CG_PRODUCTS, () => {
      code.compute(iterationTime(code, "cg", work) / CG_PRODUCTS);
      reduceRow(vector);
      code.exchange(transpose, vector);
      reduceRow(DOUBLE);
      reduceRow(DOUBLE);
    });
    reduceRow(2 * DOUBLE);
  });
}
