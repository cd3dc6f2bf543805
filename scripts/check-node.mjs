// Runs before a build. Vite and its bundler need a later Node than parsched itself, and fail obscurely without it.
const [major, minor] = process.versions.node.split(".").map(Number);

if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(
    `Building parsched needs Node 20.19 or later, or 22.12 or later, and this is ${process.versions.node}. Upgrade Node, and run "npm install" again.`,
  );
  process.exit(1);
}
