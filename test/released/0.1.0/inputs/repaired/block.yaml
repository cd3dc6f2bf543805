title: Typed
workload:
  trace: ../encodings/utf-8.csv
machine:
  processors: 2
policies:
  - fcfs
  - name: easy
    order: shortest
  - name: custom
    source: |
      // a note
      export default (view) => {
      	for (const job of view.waiting) if (view.fits(job)) view.start(job);
      };
