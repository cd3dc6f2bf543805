workload: { trace: cluster.sacct, count: nodes }
machine: { processors: 80 }
policies: [fcfs, easy]
run: { sustainable: 3 }
