machine: { processors: 16 }
workload: { model: custom, size: { distribution: uniform, min: 1, max: 16 } }
policies: [fcfs]
run: { precision: 0.05 }
variants:
  precise: { workload.load: 0.4, run.sizeClasses: true }
  regenerative: { workload.load: 0.3, run.method: regenerative }
  short: { workload.load: 0.5, run.jobs: 3000 }
  capped: { workload.load: 0.5, run.precision: 0.001, run.maxJobs: 200000 }
  overloaded: { workload.load: 1.2 }
  runaway: { workload.load: 0.95 }
  one replication: { workload.load: 0.5, run.jobs: 100, run.replications: 1 }
