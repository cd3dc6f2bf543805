workload: { trace: cluster.sacct, load: 0.8, estimates: { f: 2 }, wallTime: 12h, from: 1d }
machine: { processors: 2560 }
policies: [fcfs, easy]
baseline: fcfs
run: { replications: 6, shake: 5min, groupBy: runtime, batches: true, seed: 3 }
