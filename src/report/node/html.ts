// report.html: results with the charts that draw them, in one file that asks for nothing else.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { ReportDocument } from "../../charts/document.js";
import { escaped } from "../../charts/svg.js";
import { builtFile } from "../../platform/built-files.js";
import type { Report } from "../../results/result.js";

/** The page for one report, or for several with their headings, captions and verdicts. */
export function reportHtml(given: Report | ReportDocument): string {
  const content: ReportDocument = "figures" in given ? given : { figures: [{ report: given }] };
  const title = content.title ?? content.figures[0]?.report?.scenario.title ?? "parsched report";
  const script = readFileSync(builtFile("viewer/viewer.js"), "utf8").replace(/<(?=\/script|!--)/gi, "\\x3c");
  const style = readFileSync(builtFile("viewer/viewer.css"), "utf8");
  const hash = createHash("sha256").update(script).digest("base64");
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; img-src blob: data:">
<title>${escaped(`${title}`)}</title>
<link rel="icon" href="data:,">
<style>${style}</style>
</head>
<body>
<noscript>This report draws its charts with JavaScript. Its data is the JSON inside this file.</noscript>
<script type="application/json" id="content">${JSON.stringify({ ...content, title }).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
