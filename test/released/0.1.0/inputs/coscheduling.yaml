workload: { model: choi03, programs: [mg, ep], copies: 1, processes: 4, length: 0.25, skew: 0.2, groups: true }
machine: { processors: 4 }
policies: [gang, local, dcs, periodic-boost, spin-block, coordinated]
baseline: gang
run: { replications: 3, batches: true }
