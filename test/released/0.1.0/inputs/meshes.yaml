workload: { model: naive2, load: 0.3 }
policies: [fcfs, scan-up]
run: { jobs: 1000, replications: 5 }
variants:
  paging: { machine: { mesh: [16, 22], allocator: paging } }
  first: { machine: { mesh: [16, 22], allocator: first-fit } }
  best: { machine: { mesh: [16, 22], allocator: best-fit } }
  frame: { machine: { mesh: [16, 22], allocator: frame-sliding }, workload.model: naive1 }
  cube: { machine: { hypercube: 9 } }
baseline: paging
