title: Typed
workload:
  trace: ../encodings/utf-8.csv
machine:
  processors: 2
policies:
  - fcfs
  - name: easy
    order: shortest
