workload: { trace: cluster.sacct, count: nodes }
machine: { processors: 64 }
policies: [fcfs, sjf, ljf, fpfs, "fpfs:order=wfp,waitLimit=2h", easy, "easy:order=expansion", "easy:backfill=shortest,waitLimit=1h", easy++, "easy++:correction=ladder", conservative, scan-up, scan-down]
baseline: easy
