import { defineConfig } from "vite";

// The script and the style sheet that report.html carries inside it.
export default defineConfig({
  build: {
    outDir: "dist/viewer",
    lib: {
      entry: "web/viewer.ts",
      name: "viewer",
      formats: ["iife"],
      fileName: () => "viewer.js",
      cssFileName: "viewer",
    },
  },
});
