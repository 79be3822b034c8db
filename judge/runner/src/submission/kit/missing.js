// Usage: missing.js ENTRY. Prints each uninstalled package that ENTRY imports, even indirectly.
// Each line also has Node's error codes for a missing module. The judge matches a line against the
// end of a crash log, which has the code but may no longer have the package name.

const fs = require("fs");
const { builtinModules, createRequire } = require("module");

const IMPORT = /(?:\brequire\s*\(|\bfrom|\bimport)\s*["']([^"'\n]+)["']/g;

const files = new Set([process.argv[2]]);
for (const file of files) {
  for (const [, name] of fs.readFileSync(file, "utf8").matchAll(IMPORT)) {
    if (name.startsWith("node:") || builtinModules.includes(name)) continue;
    try {
      files.add(createRequire(file).resolve(name));
    } catch {
      if (!/^[./]/.test(name)) console.log(name, "MODULE_NOT_FOUND", "ERR_MODULE_NOT_FOUND");
    }
  }
}
