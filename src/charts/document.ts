// What report.html holds.
import type { Report } from "../results/result.js";
import type { View } from "./figures.js";

export interface Verdicts {
  columns: readonly string[];
  /** A tone colours the last cell of its row. */
  rows: readonly { cells: readonly string[]; tone?: "good" | "bad" | "unsure" }[];
}

/** All text is shown as it is, never as markup. */
export interface ReportFigure {
  /** The results to draw. Without them, the figure is only its words and verdicts. */
  report?: Report;
  /** The figure's heading, by default the scenario's title. */
  heading?: string;
  /** The figure's caption, by default the scenario's description. */
  caption?: string;
  view?: View;
  verdicts?: Verdicts;
}

export interface ReportDocument {
  title?: string;
  introduction?: string;
  figures: readonly ReportFigure[];
}
