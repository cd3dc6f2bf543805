// Slurm's rules, each on a case that can be worked out by hand.
import { describe, expect, test } from "vitest";
import { caseOf, IN_ORDER, nodesOf, report, runsOf, SHARED, stateReader, ZERO } from "./support.js";

const ASSOC = "Account|User|ParentName|Share|GrpTRES|MaxJobs\nroot|||1||\nroot|root||1||\n";
const QOS = "Name|Priority|Preempt|PreemptMode|GraceTime|Flags|GrpTRES|MaxJobsPU|MaxTRESPU\n";
const LIMITS = `${IN_ORDER}AccountingStorageEnforce=limits\n`;
const MULTIFACTOR = `${SHARED}PriorityType=priority/multifactor\n`;
/** Starts are a few seconds late, by Slurm's timers. This gives the hundreds of seconds. */
const turns = (runs) => runs.map(({ start }) => Math.floor(start / 100));
const hosts = (runs) => runs.map(({ nodeList }) => nodeList);
const startedBy = async (pass, time, ...given) =>
  (await (await stateReader(caseOf(...given)))(ZERO + time, pass, ZERO)).started;

describe("worked examples", () => {
  test("a priority is the sum of its terms, rounded down once", async () => {
    // 3,374 s of age, a fair-share factor of 7/9 and 2 of 16 nodes make 468.61 + 7777.78 + 62.5.
    const users = [0, 1, 2, 3, 4, 5, 6, 7];
    const centre = (least) => ({
      conf: `${MULTIFACTOR}PriorityWeightAge=1000 PriorityWeightFairShare=10000 PriorityWeightJobSize=500 PriorityMaxAge=2:00:00
        NodeName=n[1-16] CPUs=16\nPartitionName=batch Nodes=ALL OverSubscribe=EXCLUSIVE\nSchedulerParameters=bf_min_prio_reserve=${least}`,
      associations: ASSOC + users.map((i) => `lab|u${i}||1||\n`).join(""),
      usage: `Account|User|RawUsage\n${users.map((i) => `lab|u${i}|${(i + 1) * 1e9}\n`).join("")}`,
    });
    const jobs = [
      { user: "u7", nodes: 15, on: "n[2-16]", run: 9000 },
      { at: 226, start: 9000, nodes: 2 },
      { user: "u7", at: 3500, start: 9000, run: 9000 },
    ];
    // The second job keeps the third off the idle node only if its priority is high enough to book.
    expect(await startedBy("backfill", 3600, centre(8308), jobs)).toEqual([]);
    expect(await startedBy("backfill", 3600, centre(8309), jobs)).toEqual(["3"]);
  });

  test("Fair Tree ranks accounts before their users", async () => {
    const accounts = [
      ["guests", "root", 10],
      ["biology", "root", 30],
      ["physics", "root", 60],
      ["detector", "physics", 3],
      ["theory", "physics", 1],
    ];
    const users = [
      ["guests", "u8", 1, 14_512],
      ["guests", "u7", 1, 24_424],
      ["biology", "u6", 4, 32_378],
      ["biology", "u4", 1, 28_132],
      ["biology", "u5", 1, 61_886],
      ["detector", "u3", 1, 3782],
      ["detector", "u2", 2, 209_859],
      ["theory", "u1", 1, 73_939],
    ];
    const rows = [
      ...accounts.map(([name, parent, shares]) => `${name}||${parent}|${shares}||`),
      ...users.map(([account, user, shares]) => `${account}|${user}||${shares}||`),
    ];
    const centre = {
      conf: `${MULTIFACTOR}PriorityWeightFairShare=1\n${nodesOf(1)}`,
      associations: ASSOC + rows.sort().join("\n"),
      usage: `Account|User|RawUsage\n${users.map(([account, user, , usage]) => `${account}|${user}|${usage}`).join("\n")}`,
    };
    const { factorOf } = await (await stateReader(caseOf(centre, [{ account: "theory" }])))(ZERO, undefined, ZERO);
    expect([["root", "root"], ...users].map(([account, user]) => 9 * factorOf(account, user))).toEqual([
      9, 8, 7, 6, 5, 4, 3, 2, 1,
    ]);
  });

  test("backfill protects every job that it has booked, and not only the first", async () => {
    const jobs = [
      { id: "A", at: 9, start: 9, nodes: 2, on: "n[1-2]", run: 600 },
      { id: "B", at: 9, start: 9, on: "n3", run: 1200 },
      ...[
        ["P", 2, 10],
        ["Q", 4, 10],
        ["R", 1, 20],
        ["S", 1, 15],
      ].map(([id, nodes, limit]) => ({ id, at: 10, start: 5000, nodes, limit })),
    ];
    expect(await startedBy("backfill", 10, { conf: IN_ORDER + nodesOf(4, "OverSubscribe=EXCLUSIVE") }, jobs)).toEqual([
      "S",
    ]);
  });

  test.each([
    [20, []],
    [9, ["3"]],
  ])("a booking takes the whole of a shared node: a job of %d minutes starts %j", async (limit, started) => {
    const conf = `${IN_ORDER}NodeName=n1 CPUs=32 Gres=gpu:4\nPartitionName=batch Nodes=n1`;
    const jobs = [
      { gpus: 2, run: 600 },
      { at: 1, start: 5000, cpus: 8, gpus: 4 },
      { at: 2, start: 5000, limit },
    ];
    expect(await startedBy("backfill", 10, { conf }, jobs)).toEqual(started);
  });
});

describe("nodes", () => {
  const conf = `${IN_ORDER}NodeName=DEFAULT CPUs=4 RealMemory=1000
    NodeName=a[1-2] Weight=20 Gres=gpu:a100:2 Features=intel,fat\nNodeName=b[1-2] Weight=10 Gres=gpu:v100:1 Features=amd\nPartitionName=batch Nodes=ALL`;

  test("the lowest weight comes first, among those with the features and the type of GPU", async () => {
    const jobs = [
      { cpus: 4 },
      { cpus: 4, needs: "intel&fat" },
      { gpus: 1, type: "a100" },
      { gpus: 1 },
      { nodes: 2, needs: "amd|fat" },
    ];
    expect(hosts(await runsOf({ conf }, jobs))).toEqual(["b1", "a1", "a2", "b2", "a2,b2"]);
  });

  test.each([
    ["CR_Core_Memory", [0, 1]],
    ["CR_Core", [0, 0]],
  ])("under %s, two jobs that each want most of the memory start in turns %j", async (select, expected) => {
    const runs = await runsOf({ conf: IN_ORDER + nodesOf(1), set: { SelectTypeParameters: select } }, [
      { memory: 600 },
      { memory: 600 },
    ]);
    expect(turns(runs)).toEqual(expected);
  });

  test("a job that got all the CPUs of its node while asking for fewer is exclusive", async () => {
    const runs = await runsOf({ conf: IN_ORDER + nodesOf(1) }, [
      { cpus: 1, given: 4 },
      { cpus: 1, given: 2 },
      { cpus: 1, given: 2 },
    ]);
    expect(runs.map(({ cpus }) => cpus)).toEqual([4, 2, 2]);
    expect(turns(runs)).toEqual([0, 1, 1]);
  });

  test("if a what-if lets jobs share nodes, they take what they asked for", async () => {
    const centre = {
      conf: IN_ORDER + nodesOf(1, "OverSubscribe=EXCLUSIVE"),
      set: { "Partition.batch.OverSubscribe": "NO" },
    };
    expect(turns(await runsOf(centre, [{ given: 4 }, { given: 4 }]))).toEqual([0, 0]);
  });
});

describe("partitions", () => {
  const conf = `${IN_ORDER}NodeName=n[1-2] CPUs=1\nPartitionName=batch Nodes=n1\nPartitionName=owner Nodes=n1 PriorityTier=2\nPartitionName=spare Nodes=n2`;

  test("a higher tier goes first, and a job in several starts in the first with room", async () => {
    const runs = await runsOf({ conf }, [{}, { partition: "owner" }, { partition: "batch,spare" }]);
    expect(turns(runs)).toEqual([1, 0, 0]);
    expect(runs[2].partition).toBe("spare");
  });

  test("a higher tier preempts under partition_prio, and a cancelled victim does not run again", async () => {
    const set = { PreemptType: "preempt/partition_prio", PreemptMode: "CANCEL" };
    const runs = await runsOf({ conf, set }, [{ run: 1000 }, { partition: "owner", at: 200 }]);
    expect(runs.map(({ killedBy }) => killedBy)).toEqual(["PREEMPTED", ""]);
    expect(turns(runs)).toEqual([0, 2]);
  });
});

describe("limits", () => {
  const conf = LIMITS + nodesOf(4);

  test("a job preempts nobody if a limit would hold it on the whole node", async () => {
    const centre = {
      conf: `${LIMITS}PreemptType=preempt/partition_prio PreemptMode=REQUEUE\nNodeName=n1 CPUs=4 Gres=gpu:2
        PartitionName=batch Nodes=n1\nPartitionName=owner Nodes=n1 PriorityTier=2 OverSubscribe=EXCLUSIVE`,
      qos: `${QOS}normal|0|||||||\nsmall|0|||||||gres/gpu=1`,
    };
    const runs = await runsOf(centre, [{ gpus: 1 }, { at: 10, partition: "owner", qos: "small" }]);
    expect(runs).toMatchObject([{ id: "1", killedBy: "" }]);
  });

  test.each([
    [{ qos: `${QOS}normal|0||||||1|` }, "QOSMaxJobsPerUserLimit"],
    [{ qos: `${QOS}normal|0|||||||cpu=3` }, "QOSMaxCpuPerUserLimit"],
    [{ qos: `${QOS}normal|0|||||cpu=3||` }, "QOSGrpCpuLimit"],
    [{ associations: `${ASSOC}top||root|1|mem=150M|\nlab||top|1||\nlab|u1||1||` }, "AssocGrpMemLimit"],
    [{ associations: `${ASSOC}lab||root|1||1\nlab|u1||1||` }, "AssocMaxJobsLimit"],
    [{ set: { QOS: { normal: { MaxJobsPerAccount: 1 } } } }, "MaxJobsPerAccount"],
  ])("%j holds the second job, for %s", async (more, reason) => {
    const runs = await runsOf({ conf, ...more }, [
      { cpus: 2, memory: 100 },
      { cpus: 2, memory: 100 },
    ]);
    expect(turns(runs)).toEqual([0, 1]);
    expect(runs[1].reason).toBe(reason);
  });

  test.each([
    ["", [0, 0, 1]],
    ["OverPartQOS", [0, 1, 2]],
  ])("a partition's QOS decides before a job's with the flags %j", async (flags, expected) => {
    const centre = { conf: LIMITS + nodesOf(4, "QOS=part"), qos: `${QOS}normal|0||||${flags}||1|\npart|0||||||2|` };
    expect(turns(await runsOf(centre, [{}, {}, {}]))).toEqual(expected);
  });

  test("they have no effect unless they are enforced, and a note says so", async () => {
    const { results, warnings } = await report({ conf: IN_ORDER + nodesOf(4), qos: `${QOS}normal|0||||||1|` }, [
      {},
      {},
    ]);
    expect(results[0].metrics.wait.max).toBe(0);
    expect(warnings.join()).toContain("AccountingStorageEnforce in slurm.conf lacks limits");
  });

  test.each([
    ["drop", 1, { workDropped: 0.9 }],
    ["cut", 2, {}],
  ])("a lower MaxTime with overLimit %s leaves %d jobs", async (overLimit, jobs, resolved) => {
    const centre = { conf, overLimit, set: { "Partition.batch.MaxTime": 5 } };
    const [result] = (await report(centre, [{ run: 100 }, { run: 900 }])).results;
    expect(result).toMatchObject({ jobs, resolved });
    expect(result.input.workCut).toBe(overLimit === "cut" ? 0.6 : undefined);
  });
});

describe("time", () => {
  const conf = IN_ORDER + nodesOf(2, "OverSubscribe=EXCLUSIVE");
  const events = (state, from, until) =>
    `NodeName|TimeStart|TimeEnd|State|Reason\nn1|${ZERO + from}|${until ? ZERO + until : "Unknown"}|${state}|a|b`;
  const reservations = (nodes, flags) =>
    `Name|TimeStart|TimeEnd|NodeName|Flags\nr|${ZERO + 300}|${ZERO + 600}|${nodes}|${flags}`;

  test("a wait counts from when the job is eligible", async () => {
    expect((await report({ conf }, [{ eligible: 500 }])).results[0].metrics.wait.mean).toBe(0);
  });

  test("a job that was cancelled holds up others until then, and is not in the waits", async () => {
    const jobs = [{ run: 1000 }, { at: 1, nodes: 2, cancel: 400 }, { at: 2, run: 2000 }];
    expect(turns(await runsOf({ conf }, jobs))).toEqual([0, 4]);
    expect((await report({ conf }, jobs)).results[0].jobs).toBe(2);
  });

  test("a failure kills a job, which starts again from nothing 121 s later", async () => {
    const rows = [
      { id: 7, run: 50, limit: 10, state: "NODE_FAIL" },
      { id: 7, at: 50, eligible: 171, run: 150, limit: 10 },
    ];
    const centre = { conf, events: events("DOWN*", 50, 900) };
    expect(await runsOf(centre, rows)).toMatchObject([
      { id: "7", start: 0, end: 50, killedBy: "NODE_FAIL" },
      { id: "7", eligible: 171, nodeList: "n2" },
    ]);
    expect((await report(centre, rows)).results[0]).toMatchObject({
      jobs: 1,
      metrics: { lostWork: { mean: 0.25 }, requeues: { mean: 1 } },
    });
    // Without the events, each run is a job.
    expect((await report({ conf }, rows)).results[0].jobs).toBe(2);
  });

  test("a draining node finishes its job and takes no more", async () => {
    const runs = await runsOf({ conf, events: events("IDLE+DRAIN", 50, 500) }, [{}, { at: 200, nodes: 2 }]);
    expect(runs[0].killedBy).toBe("");
    expect(turns(runs)).toEqual([0, 5]);
  });

  test("a job whose nodes never return is reported", async () => {
    const { results, warnings } = await report({ conf, events: events("DOWN", 200) }, [{}, { at: 300, nodes: 2 }]);
    expect(results[0]).toMatchObject({ jobs: 1, centre: { neverStarted: 1 } });
    expect(warnings.join()).toContain("1 job never started");
  });

  test("a reservation keeps off a job that would reach into it, and takes its own", async () => {
    const jobs = [
      { nodes: 2, limit: 6 },
      { at: 1, limit: 4 },
      { at: 2, reservation: "r" },
    ];
    const runs = await runsOf({ conf, reservations: reservations("n2", "SPEC_NODES") }, jobs);
    expect(turns(runs)).toEqual([6, 0, 3]);
    expect(runs[2]).toMatchObject({ nodeList: "n2", reason: "Reservation" });
  });

  test.each([
    ["n2", 0],
    ["n[1-2]", 6],
  ])("maintenance of %s lets a job of one node start in turn %d", async (nodes, turn) => {
    expect(turns(await runsOf({ conf, reservations: reservations(nodes, "MAINT") }, [{ limit: 20 }]))).toEqual([turn]);
  });

  test("the machine drains for a planned outage", async () => {
    const runs = await runsOf({ conf, outages: { start: "5m", duration: "5m" } }, [
      { limit: 6, run: 350 },
      { limit: 4 },
    ]);
    expect(turns(runs)).toEqual([6, 0]);
    expect(runs[0].reason).toBe("ReqNodeNotAvail");
  });

  test("a QOS preempts after the victim's grace time, and the victim is requeued", async () => {
    const centre = {
      conf: `${conf}PreemptType=preempt/qos\nPreemptMode=REQUEUE`,
      qos: `${QOS}normal|9|low|cluster|||||\nlow|1||cluster|00:02:00||||`,
    };
    const runs = await runsOf(centre, [{ qos: "low", run: 1000 }, { run: 1000 }, { at: 100 }]);
    expect(runs.map(({ id, killedBy }) => id + killedBy)).toEqual(["1PREEMPTED", "2", "3", "1"]);
    expect(runs[0].end).toBeGreaterThanOrEqual(220);
    expect(runs[0].end).toBeLessThan(224);
  });

  test("jobs that started before workload.from follow the log, and are not measured", async () => {
    const jobs = [
      { start: 150, on: "n2", run: 500 },
      { at: 300, nodes: 2 },
    ];
    const more = { workload: { from: "2026-01-05T00:04:00" } };
    expect(await runsOf({ conf }, jobs, more)).toMatchObject([
      { start: 150, nodeList: "n2" },
      { eligible: 300, start: 652 },
    ]);
    expect((await report({ conf }, jobs, more)).results[0].jobs).toBe(1);
  });
});

describe("what is reported", () => {
  const conf = `${IN_ORDER}NodeName=n1 CPUs=4 RealMemory=1000 Gres=gpu:4\nPartitionName=batch Nodes=ALL`;
  const jobs = [
    { gpus: 1, cpus: 2, memory: 500, run: 98 },
    { gpus: 4, user: "u2" },
  ];

  test("use of each resource, idle GPUs and the reasons", async () => {
    const [{ metrics, centre, groups }] = (await report({ conf }, jobs, { run: { groupBy: "gpus" } })).results;
    const [wait, span] = [metrics.wait.max, metrics.makespan.mean];
    expect(span).toBe(wait + 100);
    expect(metrics.utilization.mean).toBeCloseTo((2 * 98 + 100) / (4 * span), 12);
    expect(metrics.memoryUse.mean).toBeCloseTo(49 / span, 12);
    expect(metrics.gpuUse.mean).toBeCloseTo((98 + 400) / (4 * span), 12);
    // The first job's GPU is released a second after its end.
    expect(metrics.idleGpus.mean).toBeCloseTo((3 * 99 + 4 * (wait - 99)) / (4 * span), 12);
    expect(centre.waitReasons).toEqual({ Resources: wait / 2 });
    expect(groups).toMatchObject([
      { name: "1", jobs: 1 },
      { name: "4", waitReasons: { Resources: wait } },
    ]);
  });

  test("more nodes of a kind join its partitions, and the load stretches the arrivals", async () => {
    expect(hosts(await runsOf({ conf: conf.replace("ALL", "n1"), set: { "Node.n1.Count": 2 } }, jobs))).toEqual([
      "n1",
      "n2",
    ]);
    const runs = await runsOf({ conf }, [{ cpus: 2 }, { cpus: 2, at: 100 }], { workload: { load: 0.25 } });
    expect(runs[1].eligible).toBe(400);
  });

  test("a simulation far from the log says so with its causes, and a what-if is not compared", async () => {
    const more = { variants: { faster: { "machine.slurm.set.SchedulerParameters.bf_interval": 5 }, today: {} } };
    const { results, warnings } = await report({ conf: `Licenses=matlab:2\n${conf}` }, [{ start: 5000 }], more);
    expect(results.map(({ centre }) => centre.validation?.all)).toEqual([
      undefined,
      { name: "all", jobs: 1, recorded: 5000, simulated: 0 },
    ]);
    expect(warnings.at(-1)).toMatch(
      /0 s, far from the recorded 5,000 s.*not modelled \(Licenses\).*jobs missing from the export/,
    );
  });
});
