title: What would a fourth GPU node change, or giving up fair share?
machine:
  slurm: { conf: slurm.conf, associations: assoc.txt, qos: qos.txt, events: events.txt, reservations: reservations.txt }
workload: { trace: sacct.txt }
policies: [slurm]
variants:
  today: {}
  more-gpus: { machine.slurm.conf: bigger.conf }
  no-fair-share: { machine.slurm.set.PriorityWeightFairShare: 0 }
baseline: today
run: { replications: 10, groupBy: partition }
