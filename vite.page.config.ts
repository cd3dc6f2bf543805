import { defineConfig } from "vite";

// The page is static, and its relative addresses let it live under any path of any host.
export default defineConfig({
  root: "web",
  base: "./",
  worker: { format: "es" },
  build: { outDir: "../dist/web", emptyOutDir: true, assetsInlineLimit: 0, modulePreload: { polyfill: false } },
});
