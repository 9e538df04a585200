// Bundles the application into studio/ under the build folder given, where the server looks for it.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const outdir = resolve(process.argv[2], "studio");
if (existsSync(resolve(outdir, "package.json"))) throw new Error(`${outdir} holds the sources; name a build folder`);
rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  entryPoints: ["src/main.tsx", "src/icon.svg"],
  absWorkingDir: fileURLToPath(new URL(".", import.meta.url)),
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: "es2022",
  loader: { ".svg": "copy", ".woff2": "file" },
  metafile: true,
  logLevel: "warning",
});

// The page names all that its first picture needs, so that the browser fetches it in one round.
const needed = Object.entries(metafile.outputs)
  .filter(([path]) => basename(path).startsWith("main."))
  .flatMap(([, { imports }]) => imports);
const links = needed.flatMap(({ kind, path }) => {
  if (kind === "import-statement") return `<link rel="modulepreload" href="${basename(path)}" />`;
  return path.endsWith(".woff2") ? `<link rel="preload" as="font" crossorigin href="${basename(path)}" />` : [];
});
const page = readFileSync(new URL("src/index.html", import.meta.url), "utf8");
writeFileSync(resolve(outdir, "index.html"), page.replace("</head>", `${links.join("")}</head>`));
