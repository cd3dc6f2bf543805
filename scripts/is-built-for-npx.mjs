// npx links the package in the current folder into its cache, which runs "prepare" again with its output hidden.
// This succeeds in that case if there is a whole build already. The page is the last thing that a build makes.
import { existsSync } from "node:fs";

process.exit(process.env.npm_command === "exec" && existsSync("dist/web/index.html") ? 0 : 1);
