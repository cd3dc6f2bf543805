// The reports of tasks that are too small for a file each. They are saved together, once a second.
import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { TaskReport } from "../../estimators/tasks.js";
import { namesIn } from "../../platform/node/files.js";
import type { Store } from "./store.js";

const SAVE_MS = 1000;
const ENDING = ".reports";

/** Reports by the keys of their tasks. */
type Reports = Map<string, TaskReport>;

/** Each cell has a folder of its own, by which it is known here. */
export class SmallReports {
  private readonly earlier = new Map<string, Reports>();
  private readonly unsaved = new Map<string, Reports>();
  private savedAt = performance.now();

  constructor(private readonly store: Store) {}

  /** The report that an earlier run saved, if it did. */
  find(folder: string, key: string): TaskReport | undefined {
    if (!this.earlier.has(folder)) {
      const files = namesIn(join(this.store.folder, folder)).filter((name) => name.endsWith(ENDING));
      this.earlier.set(
        folder,
        new Map(files.flatMap((name) => [...(this.store.load<Reports>(`${folder}/${name}`) ?? [])])),
      );
    }
    return this.earlier.get(folder)?.get(key);
  }

  add(folder: string, key: string, report: TaskReport): void {
    this.unsaved.set(folder, (this.unsaved.get(folder) ?? new Map()).set(key, report));
  }

  /** Lets go of a cell whose result is saved. */
  forget(folder: string): void {
    this.earlier.delete(folder);
    this.unsaved.delete(folder);
  }

  saveIfDue(): void {
    if (performance.now() - this.savedAt > SAVE_MS) this.save();
  }

  save(): void {
    const unsaved = [...this.unsaved];
    this.unsaved.clear();
    for (const [folder, reports] of unsaved) this.store.save(`${folder}/${randomUUID()}${ENDING}`, reports);
    this.savedAt = performance.now();
  }
}
