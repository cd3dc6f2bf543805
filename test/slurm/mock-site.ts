// A site made of shell scripts on a PATH of their own, with a clock that costs no time.
import { existsSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { vi } from "vitest";
import { taskFile } from "../../src/executors/node/checkpoints.js";
import { SlurmExecutor } from "../../src/executors/node/slurm.js";
import { bundleFile } from "../../src/executors/node/slurm-bundles.js";
import { Store } from "../../src/executors/node/store.js";

/** What each program does when the test has put nothing before it. */
const PROGRAMS = {
  sbatch: 'accept "$@"; echo "$id$cluster"',
  squeue: 'while IFS= read -r line; do echo "$line"; done < "$SITE/queue"',
  scontrol: "echo MaxArraySize = 1001",
  scancel: "true",
  sacctmgr: "echo east; echo west",
};

const PRELUDE = `#!/bin/sh
echo "\${0##*/} $*" >> "$SITE/calls"
for word; do case $word in --array=0-*) tasks=$((\${word#*-*-*-} + 1));; --clusters=*) cluster=";\${word##*[=,]}";; *.sh) script=$word;; esac; done
read -r live < "$SITE/live"
accept() { read -r id < "$SITE/id"; echo $((id + 1)) > "$SITE/id"; echo "$id $tasks $script" >> "$SITE/accepted"; }
first() { [ ! -e "$SITE/$1" ] && : > "$SITE/$1"; }
fail() { for line; do echo "$line" >&2; done; exit 1; }
`;

export class MockSite {
  /** Each has an id, an index, a script, a state, a reason and an age in seconds. */
  tasks = [];
  /** Lines of squeue for jobs that are not the run's. */
  strangers = [];
  notes = [];
  seconds = 0;
  /** The most tasks that were ever in the queue at once. */
  peak = 0;
  /** What becomes of a task that is in the queue, as time passes. */
  onTask = (task) => task.age >= 5 && this.complete(task);
  onTick = () => {};

  /** `before` holds shell commands to run before a program's usual ones. */
  constructor(folder, before = {}) {
    this.folder = realpathSync(folder);
    for (const name of ["bin", "out"]) mkdirSync(join(folder, name));
    for (const [name, body] of Object.entries(PROGRAMS))
      writeFileSync(join(folder, "bin", name), `${PRELUDE}${before[name] ?? ""}\n${body}\n`, { mode: 0o755 });
    writeFileSync(join(folder, "id"), "100\n");
    vi.stubEnv("PATH", join(folder, "bin"));
    vi.stubEnv("SITE", folder);
    this.store = new Store(join(this.folder, "out"));
    this.pass(0);
  }

  lines(name) {
    const file = join(this.folder, name);
    return existsSync(file) ? readFileSync(file, "utf8").trim().split("\n") : [];
  }

  calls = (program) => this.lines("calls").filter((line) => line.startsWith(program));
  /** The sizes of the arrays that sbatch took. */
  arrays = () => this.lines("accepted").map((line) => Number(line.split(" ")[1]));

  deliver({ script, index }) {
    for (const { key } of this.store.load(bundleFile(/([^/]+)\.sh$/.exec(script)[1], index)) ?? [])
      this.store.save(taskFile(key, "report"), key);
  }

  complete(task) {
    this.deliver(task);
    task.state = "COMPLETED";
  }

  pass(seconds) {
    for (const [id, count, script] of this.lines("accepted").map((line) => line.split(" "))) {
      if (this.tasks.some((task) => task.id === id)) continue;
      for (let index = 0; index < count; index++)
        this.tasks.push({ id, index, script, state: "PENDING", reason: "None", age: 0 });
    }
    const live = () => this.tasks.filter(({ state }) => state === "PENDING" || state === "RUNNING");
    this.peak = Math.max(this.peak, live().length);
    this.seconds += seconds;
    if (this.seconds > 3600) throw new Error("The run hangs.");
    for (const task of this.tasks) task.age += seconds;
    for (const task of live()) this.onTask(task);
    this.onTick();
    const rows = this.tasks
      .filter(({ state }) => state !== "forgotten")
      .map((task) =>
        [task.id, task.index, task.state, task.reason, `${this.store.folder}/slurm`, task.script].join("|"),
      );
    writeFileSync(join(this.folder, "queue"), [...this.strangers, ...rows].map((row) => `${row}\n`).join(""));
    writeFileSync(join(this.folder, "live"), `${live().length + this.strangers.length}\n`);
  }

  /** A new executor, as each run of the command makes one. */
  executor(options = {}, store = this.store) {
    const sleep = async (time, signal) => {
      await setImmediate(undefined, { signal });
      this.pass(time / 1000);
    };
    const onNote = (text) => this.notes.push(text);
    return new SlurmExecutor(store, { onNote, ...options }, { now: () => 1000 * this.seconds, sleep });
  }

  /** Runs so many tasks, each large enough for a Slurm task of its own. */
  run(count, options = {}, store = this.store) {
    const executor = this.executor(options, store);
    return Promise.all(keys(count).map((key) => executor.execute(request(key)))).finally(() => executor.close());
  }
}

export const keys = (count, cell = "cell") => Array.from({ length: count }, (_, index) => `${cell}-${index}`);

export const request = (key, signal = new AbortController().signal) => ({
  key,
  task: {},
  jobs: 1e7,
  onJobs() {},
  signal,
});
