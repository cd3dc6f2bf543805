workload: { model: chiang94, cv: 2, load: 0.5, beta: [{ beta: 70, weight: 1 }, { beta: 300, weight: 3 }] }
policies: [asp, "asp:max=20", asp+, avg, savg, pws, adaptive-avg, adaptive-savg, adaptive-pws, a+mm, sdf, sdf-avg, "static:size=25", two-level, eq, eq-avg]
baseline: asp
run: { jobs: 60000 }
