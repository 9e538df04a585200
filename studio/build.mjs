// Bundles the application into studio/ under the build folder given, where the server looks for it.
import { existsSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const outdir = resolve(process.argv[2], "studio");
if (existsSync(resolve(outdir, "package.json"))) throw new Error(`${outdir} holds the sources; name a build folder`);
rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: ["src/main.tsx", "src/index.html", "src/icon.svg"],
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".html": "copy", ".svg": "copy", ".woff2": "file" },
  logLevel: "warning",
});
