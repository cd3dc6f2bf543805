// The library's browser build, bundled as a user's page would bundle it.
import { once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { build } from "vite";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { run } from "../../src/index.js";
import { ROOT, scratchFolders } from "../support/environment.js";
import { site, withChromium } from "./browser.js";

const folder = scratchFolders();
const EXAMPLE = join(ROOT, "examples/centre");

withChromium("a centre's Slurm in a browser", () => {
  const visit = site();

  test("gives the bits that Node gives, and sends nothing", async () => {
    const root = folder();
    writeFileSync(
      join(root, "index.html"),
      '<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>',
    );
    writeFileSync(
      join(root, "main.js"),
      `import { run } from ${JSON.stringify(join(ROOT, "dist/browser.js"))}; window.run = run;`,
    );
    await build({ root, configFile: false, logLevel: "error", worker: { format: "es" }, build: { minify: false } });
    const host = createServer(({ url }, response) => {
      const type = { js: "text/javascript", wasm: "application/wasm" }[url.split(".").at(-1)] ?? "text/html";
      response.writeHead(200, { "Content-Type": type }).end(readFileSync(join(root, "dist", url)));
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    const files = Object.fromEntries(
      readdirSync(EXAMPLE).map((name) => [name, readFileSync(join(EXAMPLE, name), "utf8")]),
    );
    const scenario = parse(files["study.yaml"]);
    const origin = `http://127.0.0.1:${host.address().port}`;
    const asked = [];
    try {
      const page = await visit(`${origin}/index.html`, {}, (context) =>
        context.on("request", (request) => asked.push(request)),
      );
      const report = await page.evaluate(
        async (given) => JSON.stringify(await window.run(given.scenario, { files: given.files })),
        { scenario, files },
      );
      expect(report).toBe(JSON.stringify(await run(scenario, { files, workers: 1 })));
    } finally {
      host.close();
    }
    expect(asked.filter((request) => request.method() !== "GET" || !request.url().startsWith(origin))).toEqual([]);
  });
});
