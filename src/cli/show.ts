import { openResults } from "../runner/node/folder.js";
import { checkFormat, type Format, printReport } from "./output.js";

export async function showCommand(path: string, { format }: { format: Format }): Promise<void> {
  checkFormat(format);
  await printReport(openResults(path), format);
}
