import { defineConfig } from "vite";

// The command and its worker are bundled, since loading a hundred modules takes longer than a short run.
export default defineConfig({
  ssr: { noExternal: true },
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/bin",
    rolldownOptions: {
      input: {
        parsched: "src/cli/main.ts",
        worker: "src/platform/node-worker.ts",
        "slurm-task": "src/platform/slurm-task.ts",
      },
      // V8 folds a constant into hot loops only if it stays a const.
      output: { chunkFileNames: "[name]-[hash].js", topLevelVar: false },
    },
  },
});
