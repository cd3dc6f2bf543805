# Three changes to one machine, each tried on the same log. No load is set, so arrivals stay as logged.
workload:
  trace: cluster.sacct
  count: nodes
machine: { processors: 80 }
policies: [easy]
variants:
  today: {}
  more nodes: { machine.processors: 96 }
  24-hour cap: { workload.wallTime: 24h }
  exact estimates: { workload.estimates: exact }
baseline: today
run: { metric: wait }
