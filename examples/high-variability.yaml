# yaml-language-server: $schema=../scenario.schema.json
# The study that Chiang, Mansharamani and Vernon (1994) could not afford: their figure 4.6 up to
# load 0.9, and at the C_v of 70 that they report from Cray sites.
#
#   parsched run high-variability.yaml --out high-variability
#
# It simulates 9 billion jobs, in about 25 minutes of CPU time. docs/papers.md has the results.
title: Run-to-completion policies at C_v 30 and 70
machine: { processors: 100 }
workload:
  model: chiang94
  parallelism: spread
  meanParallelism: 75
  beta:
    - { beta: 70, weight: 0.15 }
    - { beta: 200, weight: 0.2 }
    - { beta: 300, weight: 0.45 }
    - { beta: 10000, weight: 0.2 }
policies:
  - { name: asp, label: ASP }
  - { name: avg, label: AVG }
  - { name: adaptive-avg, label: Adaptive-AVG }
  - { name: a+mm, label: A+&mM }
  - { name: asp+, max: 20, label: ASP20+ }
  - { name: asp, max: 20, label: ASP20 }
  - { name: asp, max: 10, label: ASP10 }
  - { name: asp, max: 5, label: ASP5 }
  - { name: asp, max: 3, label: ASP3 }
  - { name: asp, max: 2, label: ASP2 }
  - { name: eq, label: EQ }
baseline: ASP
run: { batches: true }
# At load 0.9, much shorter runs give no interval that can be trusted.
variants:
  C_v 30: { workload.cv: 30, run.jobs: 6e7 }
  C_v 70: { workload.cv: 70, run.jobs: 2.1e8 }
sweep: { workload.load: [0.5, 0.7, 0.9] }
