policies: [easy]
run: { jobs: 2000, replications: 8, seed: 11 }
variants:
  feitelson: { workload: { model: feitelson96, repetitions: true, load: 0.5 } }
  downey: { workload: { model: downey97, variant: rigid, load: 0.5 } }
  lublin: { workload: { model: lublin99, jobTypes: both } }
  lognormal: { workload: { model: custom, runtime: { distribution: lognormal, mean: 1h, cv: 1.5 }, size: { distribution: log-uniform, min: 1, max: 64 }, powerOfTwo: 0.8, correlation: 0.5 } }
  pareto: { workload: { model: custom, arrivals: { distribution: gamma, cv: 2 }, runtime: { distribution: bounded-pareto, shape: 1.1, min: 1, max: 1000 }, size: { distribution: weighted, values: [1, 8, 64] } } }
  weibull: { workload: { model: custom, runtime: { distribution: weibull, mean: 10, shape: 0.7 }, size: { distribution: uniform, min: 1, max: 32 }, estimates: { f: 3 } } }
