import { cpSync } from "node:fs";
import { afterEach, describe, expect, test, vi } from "vitest";
import { checkSbatchOptions } from "../../src/executors/node/slurm-sbatch.js";
import { Store } from "../../src/executors/node/store.js";
import { scratchFolders } from "../support/environment.js";
import { keys, MockSite, request } from "./mock-site.js";

const newFolder = scratchFolders();
const newSite = (before) => new MockSite(newFolder(), before);
afterEach(() => vi.unstubAllEnvs());

const FAILED = "sbatch: error: Batch job submission failed:";
const POLICY = `${FAILED} Job violates accounting/QOS policy (job submit limit, user's size and/or time limits)`;
const BANNER = `"****" "Welcome. Jobs that timed out are purged." "MaxSubmitJobs is 50." "Maintenance on Monday." "****"`;
const limitOf = (most, code = "AssocMaxSubmitJobLimit") => ({
  sbatch: `[ $((tasks + live)) -le ${most} ] || fail ${BANNER} ${code && `"sbatch: error: ${code}"`} "${POLICY}"`,
});
const detach = (site, count = 1) => site.run(count, { detach: true }).catch((error) => error);

describe("a slow file system", () => {
  test.each(["COMPLETED", "forgotten"])(
    "results that show a minute after a task is %s cost no attempt",
    async (state) => {
      const site = newSite();
      site.onTask = (task) => Object.assign(task, { state });
      site.onTick = () => site.seconds > 62 && site.tasks.forEach((task) => void site.deliver(task));
      expect((await detach(site, 3)).name).toBe("Detached");
      expect((await detach(site, 3)).name).toBe("Detached");
      expect(await site.run(3)).toEqual(keys(3));
      expect(site.arrays()).toEqual([3]);
    },
  );

  test("a result that never shows is given up", async () => {
    const site = newSite();
    site.onTask = (task) => Object.assign(task, { state: "COMPLETED" });
    await expect(site.run(1)).rejects.toThrow(/had not shown after 90 s.*attempt 3 of 3/);
    expect(site.seconds).toBeGreaterThan(270);
  });
});

describe("limits", () => {
  test.each(["AssocMaxSubmitJobLimit", "QOSMaxSubmitJobPerUserLimit", "MaxSubmitJobsPerAccount", ""])(
    "an array is halved until it passes %j",
    async (code) => {
      const site = newSite(limitOf(20, code));
      expect(await site.run(112)).toEqual(keys(112));
      expect([site.arrays(), site.calls("sbatch").length]).toEqual([[14], 4]);
    },
  );

  test("maxTasks holds over all arrays of a run", async () => {
    const site = newSite();
    site.onTask = (task) => task.age > 40 * (1 + task.index) && site.complete(task);
    const executor = site.executor({ maxTasks: 4 });
    const cell = async (name) => {
      for (const round of "ab") await Promise.all(keys(4, name + round).map((key) => executor.execute(request(key))));
    };
    await Promise.all(["w", "x", "y", "z"].map(cell)).finally(() => executor.close());
    expect(site.peak).toBe(4);
  });

  test("a run waits while the user's other jobs fill the limit, and then uses the room", async () => {
    const site = newSite(limitOf(8));
    site.onTick = () => {
      site.strangers = site.seconds < 200 ? keys(8).map((_, i) => `${i + 1}|N/A|RUNNING|None|/home|/home/job.sh`) : [];
    };
    expect(await site.run(16)).toEqual(keys(16));
    expect([site.arrays(), site.calls("sbatch").length]).toEqual([[8], 6]);
    expect(site.notes.filter((note) => note.includes("Waiting"))).toHaveLength(1);
  });

  test("a limit of no jobs is refused", async () => {
    await expect(newSite(limitOf(0)).run(4)).rejects.toThrow(/refused the job: .*AssocMaxSubmitJobLimit/);
  });

  test("another limit is refused at once, with its reason and without the banner", async () => {
    const site = newSite(limitOf(0, "QOSMaxWallDurationPerJobLimit"));
    const { name, message } = await site.run(4).catch((error) => error);
    expect([name, site.calls("sbatch").length]).toEqual(["InputError", 1]);
    expect(message).toContain("refused the job: sbatch: error: QOSMaxWallDurationPerJobLimit; ");
    expect(site.lines("out/slurm/sbatch.log")).toContain("Maintenance on Monday.");
  });

  test.each([
    [["--clusters=west"], {}],
    [["-Mwest"], { SBATCH_CLUSTERS: "east" }],
    [["--cluster=east,west"], {}],
    [["--clusters=all"], {}],
    [[], { SBATCH_CLUSTERS: "west" }],
    [[], { SLURM_CLUSTERS: "west" }],
  ])("with %j and %j the array fits the cluster that gets it", async (sbatch, env) => {
    const scontrol = `[ "$cluster" = ";west" ] && echo MaxArraySize = 3`;
    const site = newSite({ scontrol, sbatch: 'cluster=";west"' });
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    await site.run(9, { sbatch });
    expect(site.arrays()).toEqual([3]);
    expect(site.calls("squeue")[0]).toContain("--clusters=west");
  });

  test("an array that is too large for a cluster that hides its limit is halved", async () => {
    const sbatch = `[ $tasks -le 5 ] || fail "${FAILED} Invalid job array specification"`;
    const site = newSite({ sbatch, scontrol: "fail denied" });
    await site.run(16);
    expect(site.arrays()).toEqual([4]);
  });
});

describe("a controller that does not answer", () => {
  const TIMED_OUT = `fail ${BANNER} "${FAILED} Socket timed out on send/recv operation"`;

  test.each([
    ["took no job", `first try && ${TIMED_OUT}`],
    ["took the job all the same", `first try && accept && ${TIMED_OUT}`],
    ["was killed", "first try && kill -9 $$"],
  ])("an sbatch that %s leads to one array", async (_, sbatch) => {
    const site = newSite({ sbatch });
    expect(await site.run(2)).toEqual(keys(2));
    expect(site.arrays()).toEqual([2]);
  });

  test.each([false, true])("a lasting outage ends the run with its reason (detach: %s)", async (isDetached) => {
    const site = newSite({ sbatch: TIMED_OUT });
    const { name, message } = await site.run(1, { detach: isDetached }).catch((error) => error);
    expect([name, message]).toEqual([
      "Error",
      expect.stringMatching(/^sbatch failed: sbatch: error: .*Socket timed out/),
    ]);
    expect([site.notes.length, site.calls("sbatch").length]).toEqual([1, isDetached ? 5 : 16]);
  });

  test("results are collected while squeue fails", async () => {
    const site = newSite({ squeue: 'fail "slurm_load_jobs error: Unable to contact slurm controller"' });
    expect(await site.run(2)).toEqual(keys(2));
    expect(site.arrays()).toEqual([2]);
  });
});

describe("attempts", () => {
  test("they are counted across detached runs, and the next run has three more", async () => {
    const site = newSite();
    site.onTask = (task) => Object.assign(task, { state: "FAILED" });
    const ends = [];
    for (let run = 0; run < 8; run++) ends.push((await detach(site)).name);
    const round = ["Detached", "Detached", "Detached", "Error"];
    expect([ends, site.arrays().length]).toEqual([[...round, ...round], 6]);
  });

  test.each([
    ["CANCELLED", "may never have started"],
    ["FAILED", "check that the folder is shared"],
  ])("the missing log of a task that is %s is explained", async (state, cause) => {
    const site = newSite();
    site.onTask = (task) => Object.assign(task, { state });
    await expect(site.run(1)).rejects.toThrow(cause);
  });

  test("a task that Slurm forgot long ago is submitted again at once", async () => {
    const site = newSite();
    site.onTask = (task) => Object.assign(task, { state: "forgotten" });
    await detach(site);
    site.pass(1000);
    await detach(site);
    expect(site.arrays()).toEqual([1, 1]);
  });
});

describe("a user's options and defaults", () => {
  test.each(["--quiet", "--qui", "-Q", "-HQ"])("%s loses no job", async (option) => {
    const site = newSite({
      sbatch: `case "$*" in *--qui*|*" -Q "*|*" -HQ "*) accept; echo "100|0|PENDING|None|/|$script" > "$SITE/queue"; exit;; esac`,
    });
    expect(await site.run(1, { sbatch: [option] })).toEqual(keys(1));
    expect(site.arrays()).toEqual([1]);
  });

  test.each(["--wait", "-W", "-HW", "--arr=1-5", "--test", "-ofile"])("%s is refused", (option) => {
    expect(() => checkSbatchOptions([option])).toThrow("itself");
  });

  test("options that only resemble parsched's own pass", () => {
    expect(() => checkSbatchOptions(["--wait-all-nodes=1", "-Jwe", "-Aa", "--export=ALL", "--qos=a"])).not.toThrow();
  });
});

describe("cancelling", () => {
  /** A run that ends while Slurm still has a task that it no longer wants. */
  async function abandon(site, meanwhile = () => {}) {
    const [executor, wanted] = [site.executor(), new AbortController()];
    site.onTask = () => wanted.abort();
    await executor.execute(request("cell-0", wanted.signal)).catch(() => {});
    executor.close();
    meanwhile();
    site.pass(0);
    await executor.cancelRest();
  }

  test("no program sees a default that would block it or hide a job", async () => {
    const guard =
      '[ -z "$SBATCH_WAIT$SCANCEL_INTERACTIVE$SCANCEL_STATE$SQUEUE_USERS" ] || fail blocked; read -r answer';
    const site = newSite({ sbatch: guard, squeue: guard, scancel: guard });
    for (const name of ["SBATCH_WAIT", "SCANCEL_INTERACTIVE", "SCANCEL_STATE", "SQUEUE_USERS"]) vi.stubEnv(name, "1");
    await abandon(site);
    expect([site.calls("scancel"), site.notes.length]).toEqual([[`scancel --user=${process.getuid()} 100`], 1]);
  });

  test("a job that has since been given the same number is left alone", async () => {
    const site = newSite();
    await abandon(site, () => {
      site.tasks[0].state = "forgotten";
      site.strangers = ["100|0|RUNNING|None|/home|/home/job.sh"];
    });
    expect([site.arrays(), site.calls("scancel")]).toEqual([[1], []]);
  });

  test("a copy of a folder leaves the jobs of the original alone", async () => {
    const site = newSite();
    await detach(site);
    const copy = newFolder();
    cpSync(site.store.folder, copy, { recursive: true });
    await site.executor({}, new Store(copy)).cancelRest();
    expect([site.arrays(), site.calls("scancel")]).toEqual([[1], []]);
  });

  test("a failure to cancel is only a note", async () => {
    const site = newSite({ scancel: "fail down" });
    await abandon(site);
    expect(site.notes.at(-1)).toContain("scancel 100");
  });
});

describe("waiting", () => {
  test("why a job is pending is said once, and the queue is asked once a minute", async () => {
    const site = newSite();
    site.onTask = (task) => {
      task.reason = task.age < 100 ? "Priority" : task.age < 300 ? "Resources" : "PartitionTimeLimit";
      if (task.age > 600) site.complete(task);
    };
    await site.run(3);
    expect(site.notes.slice(1)).toEqual([
      "Slurm job 100 is pending (Priority).",
      expect.stringMatching(/pending \(PartitionTimeLimit\)\. It will not start/),
    ]);
    expect(site.calls("squeue").length).toBeLessThanOrEqual(15);
  });

  test("ten cells whose rounds end at different times share their arrays", async () => {
    const site = newSite();
    site.onTask = (task) => task.age > 2 * (1 + task.index) && site.complete(task);
    const executor = site.executor();
    const cell = async (_, index) => {
      for (const key of keys(3, `cell${index}`)) await executor.execute(request(key));
    };
    await Promise.all(Array.from({ length: 10 }, cell)).finally(() => executor.close());
    expect(site.arrays()).toEqual([10, 10, 10]);
    expect(site.calls("squeue").length).toBeLessThanOrEqual(6);
  });
});
