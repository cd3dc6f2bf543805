workload: { trace: cluster.sacct, count: nodes }
machine: { processors: 64 }
policies:
  - ./easy.mjs
  - ./fair-share.mjs
  - ./small-first.mjs
  - name: custom
    label: inline
    source: |
      export default (view) => {
        for (const job of view.waiting) if (view.fits(job)) view.start(job);
      };
