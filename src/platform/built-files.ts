/** Where a file of the build lies, from its path under dist/. */
export function builtFile(path: string): URL {
  // This file lies two folders below the package's root in the source, in the library and in the bundles.
  return new URL(path, new URL("../../dist/", import.meta.url));
}
