// The colours follow Okabe and Ito (2008), and each comes with a marker of its own, so colour is never the only cue.

export type ThemeName = "light" | "dark";
/** A colour by its role, or a series colour by its number. */
export type Ink = "text" | "muted" | "grid" | "paper" | "idle" | (typeof RAMP)[number] | number;

/** The colours of ordered classes. Its steps differ in lightness, which every reader can see, and no policy has these colours. */
const RAMP = ["ramp0", "ramp1", "ramp2", "ramp3", "ramp4"] as const;

/** The ink of one of so many ordered classes. */
export function rampInk(index: number, classes: number): Ink {
  return RAMP[classes < 2 ? 2 : Math.round((index * (RAMP.length - 1)) / (classes - 1))];
}

const THEMES = {
  light: {
    text: "#1b2430",
    muted: "#5b6675",
    grid: "#e6e9ee",
    paper: "#ffffff",
    idle: "#c9cfd8",
    ramp0: "#a3d9c1",
    ramp1: "#4db6b2",
    ramp2: "#2b86a8",
    ramp3: "#36508f",
    ramp4: "#2b1b47",
    series: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#33383f", "#882255"],
  },
  dark: {
    text: "#e4e9f0",
    muted: "#9aa6b6",
    grid: "#283140",
    paper: "#161c26",
    idle: "#465264",
    ramp0: "#3f5290",
    ramp1: "#3483ad",
    ramp2: "#45b5b0",
    ramp3: "#9fdfb0",
    ramp4: "#f7f0ad",
    series: ["#3d97e0", "#ee7230", "#1fbf92", "#e08fbd", "#f0d442", "#a5dcfa", "#f2f2f2", "#a8527f"],
  },
} as const;

export const COLOURS = THEMES.light.series.length;

export function colourOf(ink: Ink, theme: ThemeName): string {
  return typeof ink === "number" ? THEMES[theme].series[ink % COLOURS] : THEMES[theme][ink];
}

const DASHES = [undefined, [7, 4], [2, 3], [9, 3, 2, 3]] as const;

/** Past the last colour, the colours come again with another line. */
export function dashOf(slot: number): readonly number[] | undefined {
  return DASHES[Math.floor(slot / COLOURS) % DASHES.length];
}

const MARKERS = [
  "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0z",
  "m-3.6-3.6h7.2v7.2h-7.2z",
  "m0-5l5 5l-5 5l-5-5z",
  "m0-4.8l4.8 8.4h-9.6z",
  "m0 4.8l4.8-8.4h-9.6z",
  "m-1.7-4.8h3.4v3.1h3.1v3.4h-3.1v3.1h-3.4v-3.1h-3.1v-3.4h3.1z",
  "m-4.8 0l8.4-4.8v9.6z",
  "m4.8 0l-8.4-4.8v9.6z",
];

export function markerPath(slot: number, x: number, y: number): string {
  return `M${x} ${y}${MARKERS[(slot + Math.floor(slot / COLOURS)) % MARKERS.length]}`;
}

/** Remembers the colour of each label, so that a policy keeps it from chart to chart. */
export class Palette {
  private readonly slots = new Map<string, number>();

  /** One slot for each label, all different. A label moves only if it meets another that has its colour. */
  assign(labels: readonly string[]): number[] {
    const taken = new Set<number>();
    const kept = labels.map((label) => {
      const slot = this.slots.get(label);
      if (slot === undefined || taken.has(slot)) return undefined;
      taken.add(slot);
      return slot;
    });
    let free = 0;
    return labels.map((label, i) => {
      while (taken.has(free)) free++;
      const slot = kept[i] ?? free;
      taken.add(slot);
      this.slots.set(label, slot);
      return slot;
    });
  }
}

/** The one that all charts of a page share. */
export const pagePalette = new Palette();
