import { openResults } from "../runner/node/folder.js";
import { type Format, printReport } from "./output.js";

export async function showCommand(path: string, { format }: { format: Format }): Promise<void> {
  await printReport(openResults(path), format);
}
