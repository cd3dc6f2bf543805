title: Limiting a job's processors pays when demands vary
workload: { model: chiang94, cv: 5 }
policies: [asp, "asp:max=20", eq]
baseline: asp
sweep: { workload.load: [0.3, 0.5, 0.7] }
run: { precision: 0.05 }
