import { defineConfig } from "vite";

// Node 20 runs no TypeScript. The bundle lies two folders deep, as the source does, so it finds the kernel.
export default defineConfig({
  build: {
    ssr: true,
    target: "node20",
    outDir: "build/bench",
    rolldownOptions: {
      input: { main: "bench/main.ts", coverage: "bench/coverage.ts" },
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
