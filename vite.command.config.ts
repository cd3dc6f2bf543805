import { defineConfig } from "vite";

// The command and its worker are bundled, since loading a hundred modules takes longer than a short run.
export default defineConfig({
  ssr: { noExternal: true },
  plugins: [
    {
      // Commander needs it only for subcommands that are separate programs, and it is slow to load.
      name: "commander-without-child-process",
      transform: (code, id) =>
        id.includes("/commander/") ? code.replace("require('node:child_process')", "undefined") : null,
    },
    {
      // Node starts CommonJS sooner than modules.
      name: "commonjs-folder",
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "package.json", source: '{ "type": "commonjs" }\n' });
      },
    },
  ],
  build: {
    ssr: true,
    ssrEmitAssets: true,
    target: "node20",
    outDir: "dist/bin",
    rolldownOptions: {
      input: {
        parsched: "src/cli/main.ts",
        worker: "src/platform/node-worker.ts",
        "slurm-task": "src/platform/slurm-task.ts",
      },
      output: {
        format: "cjs",
        entryFileNames: "[name].js",
        chunkFileNames: "[name]-[hash].js",
        // V8 folds a constant into hot loops only if it stays a const.
        topLevelVar: false,
        // All that a plain run needs is one file, and none of it is loaded for --help.
        codeSplitting: {
          groups: [
            { name: "shell", test: /src[\\/]version|commander|rolldown[\\/]runtime/, priority: 1 },
            { name: "core", test: /src[\\/]cli[\\/]run\.ts/ },
          ],
        },
      },
    },
  },
});
