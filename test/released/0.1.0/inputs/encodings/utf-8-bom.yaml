title: Françoise’s étude
workload: { trace: utf-8.csv }
machine: { processors: 2 }
policies: [fcfs]
