// On random clusters, a checker that shares nothing with the engine reads the schedule and finds nothing oversubscribed.
import fc from "fast-check";
import { expect, test } from "vitest";
import { forAll } from "../kernel/arbitraries.js";
import { runsOf, ZERO } from "./support.js";

const upTo = (max, min = 0) => fc.integer({ min, max });
const oneOf = (...values) => fc.constantFrom(...values);
const perhaps = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const listOf = (shape, maxLength, minLength = 0) => fc.array(fc.record(shape), { minLength, maxLength, size: "max" });

const bounds = fc.record({
  jobs: perhaps(upTo(4, 1)),
  cpu: perhaps(upTo(24, 4)),
  "gres/gpu": perhaps(upTo(5, 1)),
  node: perhaps(upTo(5, 2)),
});
const cases = fc.record({
  kinds: listOf(
    {
      count: oneOf(1, 2, 3, 70),
      cpus: oneOf(2, 4, 8),
      memory: oneOf(400, 1000),
      gpus: upTo(3),
      type: oneOf("a", "b"),
      weight: upTo(2, 1),
    },
    3,
    1,
  ),
  select: oneOf("cons_tres", "cons_tres", "linear"),
  priority: oneOf("basic", "multifactor"),
  preempt: oneOf("none", "qos", "partition_prio"),
  options: oneOf(
    "bf_continue",
    "bf_max_job_test=3,bf_resolution=300",
    "bf_max_job_user=1,bf_min_age_reserve=200",
    "bf_interval=-1",
  ),
  isExclusive: fc.boolean(),
  perUser: bounds,
  ofAccount: bounds,
  outages: listOf({ node: upTo(5), at: upTo(2000), lasts: upTo(600, 1), state: oneOf("DOWN", "DRAIN") }, 3),
  reserved: listOf({ node: upTo(5), at: upTo(2000), lasts: upTo(600, 1) }, 2),
  jobs: listOf(
    {
      at: upTo(1500),
      run: upTo(600),
      spare: upTo(10, 1),
      nodes: oneOf(1, 1, 1, 2, 3, 40),
      cpusEach: upTo(4, 1),
      memoryEach: oneOf(0, 100, 400),
      gpusEach: oneOf(0, 0, 1, 2),
      type: perhaps(oneOf("a", "b")),
      user: oneOf("u1", "u2", "u3"),
      account: oneOf("lab", "free"),
      qos: oneOf("normal", "low"),
      partition: oneOf("batch", "batch", "first", "batch,first"),
      isCancelled: oneOf(false, false, false, false, true),
    },
    60,
    1,
  ),
});

const nodesOf = ({ kinds }) =>
  kinds.flatMap((kind, k) => Array.from({ length: kind.count }, (_, i) => ({ ...kind, kind: k, name: `k${k}n${i}` })));
const tresText = ({ jobs: _, ...rest }) =>
  Object.entries(rest)
    .flatMap(([name, most]) => (most ? `${name}=${most}` : []))
    .join();

function centreOf(given) {
  const { kinds, perUser, ofAccount } = given;
  const nodes = nodesOf(given);
  const during = ({ at, lasts }) => `${ZERO + at}|${ZERO + at + lasts}`;
  const nameOf = ({ node }) => nodes[node % nodes.length].name;
  const lines = (...all) => all.flat().join("\n");
  return {
    impossible: "drop",
    conf: lines(
      `SelectType=select/${given.select} SelectTypeParameters=CR_CPU_Memory PriorityType=priority/${given.priority}`,
      "PriorityWeightAge=100 PriorityWeightFairShare=1000 PriorityWeightJobSize=100 PriorityMaxAge=10 AccountingStorageEnforce=limits",
      `PreemptType=preempt/${given.preempt} PreemptMode=REQUEUE SchedulerParameters=${given.options}`,
      kinds.map(
        (kind, k) =>
          `NodeName=k${k}n[0-${kind.count - 1}] CPUs=${kind.cpus} RealMemory=${kind.memory} Weight=${kind.weight} Gres=gpu:${kind.type}:${kind.gpus}`,
      ),
      `PartitionName=batch Nodes=ALL\nPartitionName=first Nodes=k0n[0-${kinds[0].count - 1}] PriorityTier=2 OverSubscribe=${given.isExclusive ? "EXCLUSIVE" : "NO"}`,
    ),
    qos: `Name|Priority|Preempt|MaxJobsPU|MaxTRESPU\nnormal|2|low||\nlow|1||${perUser.jobs ?? ""}|${tresText(perUser)}`,
    associations: `Account|User|ParentName|Share|GrpJobs|GrpTRES\nlab||root|1|${ofAccount.jobs ?? ""}|${tresText(ofAccount)}`,
    events: lines(
      "NodeName|TimeStart|TimeEnd|State",
      given.outages.map((each) => `${nameOf(each)}|${during(each)}|${each.state}`),
    ),
    reservations: lines(
      "Name|TimeStart|TimeEnd|NodeName",
      given.reserved.map((each, i) => `r${i}|${during(each)}|${nameOf(each)}`),
    ),
  };
}

/** The first job is at time zero and fits anywhere, so that there is always one to simulate. */
const jobsOf = ({ jobs }) =>
  [
    { ...jobs[0], at: 0, nodes: 1, cpusEach: 1, gpusEach: 0, account: "free", qos: "normal", isCancelled: false },
    ...jobs,
  ].map((job) => ({
    ...job,
    cpus: job.nodes * job.cpusEach,
    memory: job.nodes * job.memoryEach || undefined,
    gpus: job.nodes * job.gpusEach || undefined,
    type: job.gpusEach ? job.type : undefined,
    limit: Math.ceil(job.run / 60) + job.spare,
    cancel: job.isCancelled ? job.at + job.run + 1 : undefined,
  }));

function namesIn(list) {
  return [...list.matchAll(/(k\dn)(?:\[([^\]]+)\]|(\d+))/g)].flatMap(([, prefix, ranges, single]) =>
    (ranges ?? single).split(",").flatMap((range) => {
      const [first, last = first] = range.split("-").map(Number);
      return Array.from({ length: last - first + 1 }, (_, i) => prefix + (first + i));
    }),
  );
}

const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);
const isUnlimited = ({ account, qos }) => account === "free" && qos === "normal";

function faultsOf(given, schedule) {
  const [nodes, jobs] = [nodesOf(given), jobsOf(given)];
  const byName = new Map(nodes.map((node) => [node.name, node]));
  const runs = schedule.map((run) => ({
    ...run,
    job: jobs[run.id - 1],
    on: namesIn(run.nodeList).map((name) => byName.get(name)),
    isWhole: given.select === "linear" || (given.isExclusive && run.partition === "first"),
  }));
  const faults = [];
  const must = (holds, what) => holds || faults.push(what);
  const touches = (run, { node }) => run.on.includes(nodes[node % nodes.length]);
  for (const run of runs) {
    const { id, job, on, start, end } = run;
    must(!job.isCancelled && start >= job.at && on.length === job.nodes, `${id} runs as it asked`);
    must(run.killedBy ? end - start < job.run : end - start === job.run, `${id} runs for its runtime`);
    must(
      job.partition.includes(run.partition) && (run.partition === "batch" || on.every(({ kind }) => kind === 0)),
      `${id} is in its partition`,
    );
    must(!job.type || on.every(({ type }) => type === job.type), `${id} has its type of GPU`);
    must(
      run.killedBy !== "PREEMPTED" ||
        { qos: job.qos === "low", partition_prio: run.partition === "batch" }[given.preempt],
      `${id} may be preempted`,
    );
    const runsAgain = runs.some((other) => other.id === id && other.eligible > run.eligible);
    // A limit can hold a job for ever, if the whole nodes that it would be given are larger than it asked for.
    must(run.killedBy ? runsAgain || !isUnlimited(job) : !runsAgain, `${id} runs again if it is killed`);
    for (const { at, lasts, state } of given.outages.filter((each) => touches(run, each)))
      must(
        start >= at + lasts || (start < at && (state === "DRAIN" || end <= at)),
        `${id} keeps off a node that is out`,
      );
    for (const { at, lasts } of given.reserved.filter((each) => touches(run, each)))
      must(start >= at + lasts || start + 60 * job.limit <= at, `${id} keeps off a reservation`);

    const running = runs.filter((other) => other === run || (other.start <= start && start < other.end));
    for (const node of on) {
      const here = running.filter((other) => other.on.includes(node));
      must(
        here.length === 1 || here.every(({ isWhole }) => !isWhole),
        `${node.name} is not shared with a whole job at ${start}`,
      );
      for (const name of ["cpus", "memory", "gpus"])
        must(sum(here, (other) => other.job[`${name}Each`]) <= node[name], `${node.name} has the ${name} at ${start}`);
    }
    for (const [most, some] of [
      [given.perUser, running.filter((other) => other.job.qos === "low" && other.job.user === job.user)],
      [given.ofAccount, running.filter((other) => other.job.account === "lab")],
    ]) {
      const held = (all) => ({
        jobs: all.length,
        cpu: sum(all, (each) => each.cpus),
        "gres/gpu": sum(all, (each) => each.gpus),
        node: new Set(all.flatMap((each) => each.on)).size,
      });
      for (const [name, bound = Infinity] of Object.entries(most)) {
        must(held(some)[name] <= bound, `the limit on ${name} holds at ${start}`);
      }
    }
  }
  for (const [i, job] of jobs.entries()) {
    const suits = (node) =>
      node.cpus >= job.cpusEach &&
      node.memory >= job.memoryEach &&
      node.gpus >= job.gpusEach &&
      (!job.type || job.type === node.type);
    const isFree = !job.isCancelled && isUnlimited(job) && job.partition !== "first";
    must(
      !isFree || nodes.filter(suits).length < job.nodes || runs.some(({ id }) => id === `${i + 1}`),
      `${i + 1} runs in the end`,
    );
  }
  return faults;
}

test("no resource is oversubscribed, no limit is exceeded, and every job that can run does", () =>
  forAll(cases, 100, async (given) => {
    expect(faultsOf(given, await runsOf(centreOf(given), jobsOf(given)))).toEqual([]);
  }));

test("the checker sees a node that is oversubscribed, and a limit that is exceeded", () => {
  const job = {
    at: 0,
    run: 60,
    spare: 1,
    nodes: 1,
    cpusEach: 2,
    memoryEach: 0,
    gpusEach: 0,
    account: "lab",
    qos: "normal",
    partition: "batch",
  };
  const given = {
    kinds: [{ count: 1, cpus: 4, memory: 1, gpus: 0 }],
    jobs: [job, job],
    outages: [],
    reserved: [],
    perUser: {},
    ofAccount: { jobs: 1 },
  };
  const schedule = ["1", "2", "3"].map((id) => ({ id, start: 0, end: 60, nodeList: "k0n0", partition: "batch" }));
  expect(faultsOf(given, schedule)).toEqual(
    expect.arrayContaining(["k0n0 has the cpus at 0", "the limit on jobs holds at 0"]),
  );
});
