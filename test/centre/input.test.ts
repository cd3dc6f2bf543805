// How a centre's files are read, and what is said of bad ones.
import { cpSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expandHosts, hostListOf } from "../../src/engines/centre/config/host-list.js";
import { parsched, ROOT, scratchFolders } from "../support/environment.js";
import { IN_ORDER, nodesOf, report, runsOf, sacct } from "./support.js";

const newFolder = scratchFolders();
const EXAMPLE = join(ROOT, "examples/centre");
const conf = IN_ORDER + nodesOf(2);
const example = (name) => readFileSync(join(EXAMPLE, name), "utf8");

describe("slurm.conf", () => {
  test.each(["n[01-04,07],g1", "login,n[8-11]", "r1n[1-2],r2n[1-2]"])(
    "the host list %s is read and written again",
    (list) => {
      expect(hostListOf(expandHosts(list, []))).toBe(list);
    },
  );

  test("case, comments, continued lines, defaults, sets and Includes are Slurm's", async () => {
    const typed = `\ufeff${IN_ORDER.toLowerCase()}ClusterName = c # Include nothing\r\ninclude /etc/slurm/%c-nodes.conf\r
      NodeSet=fast Feature=x\nPartitionName=DEFAULT MaxTime=1-0\nPARTITIONNAME=batch \\\n  Nodes="fast,n2"`;
    const nodes =
      "NodeName=DEFAULT Sockets=2\nNodeName=DEFAULT CoresPerSocket=2\nNodeName=n10 Feature=x\nNodeName=n[2-3]";
    const runs = await runsOf({ conf: typed }, [{ nodes: 2, cpus: 8, limit: 1440 }, { limit: 1441 }], {
      files: { "c-nodes.conf": nodes },
    });
    expect(runs).toMatchObject([{ nodeList: "n[2,10]", cpus: 8 }]);
  });

  test("what is not modelled gets a note with its line, and what cannot matter gets none", async () => {
    const more =
      "SlurmctldPort=1\nTopologyPlugin=topology/tree\nPriorityWeightAeg=5\nPriorityFlags=NO_FAIR_TREE\nSuspendTime=-1\nSchedulerParameters=bf_continue,defer\n";
    const { warnings } = await report(
      { conf: IN_ORDER + more + nodesOf(1, "OverSubscribe=FORCE:2 LLN=YES AllowGroups=a") },
      [{}],
    );
    expect(warnings.toSorted()).toEqual([
      "slurm.conf:10: defer is not modelled.",
      "slurm.conf:12: LLN is not modelled.",
      "slurm.conf:12: OverSubscribe=FORCE:2 is not modelled.",
      "slurm.conf:6: TopologyPlugin is not modelled.",
      'slurm.conf:7: PriorityWeightAeg is not modelled. Did you mean "PriorityWeightAge"?',
      "slurm.conf:8: PriorityFlags=NO_FAIR_TREE is not modelled.",
    ]);
  });

  test("so does a parent that the associations do not list", async () => {
    const associations = "Account|User|ParentName|Share\nroot|||1\nphysics||sceince|1\n";
    const { warnings } = await report({ conf, associations }, [{}]);
    expect(warnings.join()).toMatch(/:3: the parent "sceince" has no row of its own/);
  });

  test("so does a what-if that changes nothing", async () => {
    const { warnings } = await report({ conf, set: { MailProg: "x", Partition: { batch: { MaxTme: 5 } } } }, [{}]);
    expect(warnings).toContain("machine.slurm.set.MailProg: MailProg is not modelled.");
    expect(warnings).toContain(
      'machine.slurm.set.Partition.batch.MaxTme: MaxTme is not modelled. Did you mean "MaxTime"?',
    );
  });
});

describe("the exports", () => {
  const resultOf = async (centre, log) =>
    (await report({ conf: example("slurm.conf"), ...centre }, log)).results[0].metrics;
  const log = example("sacct.txt");

  test("a log gives one result with dates, steps, CRLF, other units and overlapping exports", async () => {
    const dated = log
      .replace(/\b17675\d{5}\b/g, (time) => new Date(1000 * time).toISOString().slice(0, 19))
      .replaceAll("mem=32000M", "mem=31.25G")
      .replace(/^5\|.*$/m, (row) => `${row}\n${row.replace(/^5\|\w+\|(\w+)\|\w+/, "5.batch||$1|")}`);
    expect(await resultOf({}, (dated + dated).replaceAll("\n", "\r\n"))).toEqual(await resultOf({}, log));
  });

  test("a dump of the associations gives the result of their table", async () => {
    const users = (...names) => names.map((name) => `User - '${name}':DefaultAccount='x':Fairshare=1\n`).join("");
    const dump = `# comment\nCluster - 'centre':Fairshare=1:QOS='normal'\nParent - 'root'\n${users("root")}Account - 'biology':Description='a:b':Fairshare=30
Account - 'physics':Fairshare=50\nAccount - 'students':Fairshare=20:GrpTRES=cpu=64
Parent - 'biology'\n${users("u4", "u5", "u6")}Parent - 'physics'\n${users("u1", "u2", "u3")}Parent - 'students'\n${users("u7", "u8")}`;
    const fromTable = await resultOf({ associations: example("assoc.txt") }, log);
    expect(await resultOf({ associations: dump }, log)).toEqual(fromTable);
    expect(await resultOf({}, log)).not.toEqual(fromTable);
  });
});

test.each([
  [
    { conf },
    [{}, { partition: "btach" }],
    'sacct.txt:3: job 2 is in partition "btach", which slurm.conf lacks. Did you mean "batch"?',
  ],
  [{ conf }, [{ gpus: 1 }], 'sacct.txt:2: job 1 needs 1 node with 1 CPU and 1 GPU, and partition "batch" has none'],
  [{ conf }, [{ nodes: 3 }], 'needs 3 nodes with 1 CPU, and partition "batch" has 2'],
  [{ conf: `${conf}Include more.conf` }, [{}], 'slurm.conf:7: the Include "more.conf" is missing'],
  [
    { conf: `${conf}Include ./a/../loop.conf` },
    [{}],
    "loop.conf:1: the Include is circular: slurm.conf includes loop.conf includes slurm.conf",
  ],
  [
    { conf: "NodeName=n[1-999999999999]" },
    [{}],
    'slurm.conf:1: the host list "n[1-999999999999]" names more than 200,000 nodes',
  ],
  [{ conf: "NodeName=a[1-999]b[1-999]" }, [{}], "names more than 200,000 nodes"],
  [{ conf: "NodeName=n[3-1]" }, [{}], 'slurm.conf:1: "n[3-1]" is no host list'],
  [{ conf: "NodeName=n[1-2" }, [{}], "is no host list"],
  [{ conf: `${conf}NodeName=n2` }, [{}], 'slurm.conf:7: node "n2" is defined twice'],
  [{ conf: `${conf}PartitionName=b Nodes=n9` }, [{}], 'slurm.conf:7: Nodes names "n9", which no NodeName line defines'],
  [{ conf: `${conf}PriorityMaxAge=soon` }, [{}], "slurm.conf:7: PriorityMaxAge must be a time"],
  [{ conf: IN_ORDER }, [{}], "slurm.conf: there are no nodes"],
  [{ conf: "a line of prose" }, [{}], 'slurm.conf:1: cannot read "a line of prose"'],
  [
    { conf, qos: "  Name   Priority\n------ ---" },
    [{}],
    "qos.txt:1: the header lacks Name and Priority. Export the qos with sacctmgr -P show qos",
  ],
  [
    { conf, associations: "Account|User|ParentName|Share\na||b|1\nb||a|1" },
    [{}],
    'associations.txt:2: account "a" is its own ancestor',
  ],
  [{ conf, set: { "Partition.gpu.MaxTime": 5 } }, [{}], 'names partition "gpu", which the centre lacks'],
  [
    { conf, set: { "Node.n1.Count": -1 } },
    [{}],
    "machine.slurm.set.Node.n1.Count: Count must be a whole number from 0",
  ],
  [{ conf, set: { Gpu: { Count: 2 } } }, [{}], "machine.slurm.set.Gpu.Count names nothing to change"],
  [{ conf, outages: { start: "2020-01-01", duration: 60 } }, [{}], "puts the outage outside the log"],
  [
    { conf },
    "JobID|Submit|Start|End|NCPUS\n1|1|1|2|1",
    "sacct.txt:1: policy slurm needs TimelimitRaw and Partition, which the log lacks",
  ],
  [
    { conf },
    "; MaxProcs: 4\n1 0 0 50 2 -1 -1 2 60 -1 1 1 1 -1 -1 -1 -1 -1",
    "policy slurm replays the table that sacct -P prints",
  ],
  [{ conf, qos: "\n" }, [{}], "the file is empty. Export the qos"],
  [{ conf, qos: "Name;Priority\nnormal;0" }, [{}], "Was it saved from a spreadsheet?"],
  [{ conf, qos: '"Name"|"Priority"\n"normal"|"0"' }, [{}], "Was it saved from a spreadsheet?"],
  [{ conf }, sacct([{ cancel: 5 }]), "no job that ran is left to simulate"],
])("bad input %# is refused", async (centre, jobs, message) => {
  const error = await report(centre, jobs, { files: { "loop.conf": "Include slurm.conf" } }).catch((thrown) => thrown);
  expect(error).toMatchObject({ name: "InputError", message: expect.stringContaining(message) });
});

describe("the command", () => {
  test("--cluster finds the files by their content, and the schedule has a row for each run", () => {
    const cwd = newFolder();
    cpSync(EXAMPLE, cwd, { recursive: true, filter: (path) => !path.endsWith("bigger.conf") });
    for (const [i, name] of ["slurm.conf", "assoc.txt", "qos.txt", "events.txt", "reservations.txt"].entries())
      renameSync(join(cwd, name), join(cwd, `file${i}`));
    writeFileSync(join(cwd, "gres.conf"), "NodeName=g01 Name=gpu File=/dev/nvidia0");
    const { stdout } = parsched(
      "run --trace sacct.txt --cluster . --policy slurm --format json --schedule runs.csv".split(" "),
      { cwd },
    );
    const { scenario, results } = JSON.parse(stdout);
    expect(scenario.machine.slurm).toEqual({
      conf: "file0",
      associations: "file1",
      qos: "file2",
      events: "file3",
      reservations: "file4",
    });
    const ids = readFileSync(join(cwd, "runs.csv"), "utf8")
      .trim()
      .split("\n")
      .slice(1)
      .map((row) => row.split(",")[0]);
    expect(new Set(ids)).toEqual(new Set(example("sacct.txt").match(/^\d+/gm)));
    expect(ids.length).toBe(results[0].jobs + results[0].metrics.requeues.mean);
  });

  test("a study gives the same bits on any number of workers, with an interval on each ratio", () => {
    const [one, two] = [1, 2].map(
      (workers) =>
        JSON.parse(parsched(["run", join(EXAMPLE, "study.yaml"), "--format", "json", "--workers", `${workers}`]).stdout)
          .results,
    );
    expect(two).toEqual(one);
    expect(one[1].metrics.wait.ratio.ci[1]).toBeLessThan(1);
  });
});
