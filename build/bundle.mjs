// Builds dist/. Every dependency is bundled, so the product needs no node_modules at run time.
import { chmodSync, readdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import react from '@vitejs/plugin-react';
import { build } from 'vite';
import { writeCodeCache } from './code-cache.mjs';
import { writeIcons } from './icons.mjs';
import { inlineBoot } from './inline-boot.mjs';
import { requiredApart } from './required-apart.mjs';

const root = path.resolve(import.meta.dirname, '..');
const dist = path.join(root, 'dist');
const common = { configFile: false, logLevel: 'warn', root };
/** What ws can do without, and what dbus-native needs only for introspection. */
const NEVER_LOADED = ['bufferutil', 'utf-8-validate', 'xml2js'];
/** V8 keeps the source in memory, at twice the size if it is not all ASCII. Names and lines stay, for stack traces. */
const LEAN = {
  comments: { legal: true, annotation: false, jsdoc: false },
  minify: { compress: false, mangle: false, codegen: { removeWhitespace: false, asciiOnly: true } },
};

/** Each file under electron/ that is named NAME + suffix, as { NAME: path }. */
function named(suffix) {
  const files = readdirSync(path.join(root, 'electron'), { recursive: true }).filter((file) =>
    file.endsWith(suffix),
  );
  return Object.fromEntries(
    files.map((file) => [path.basename(file, suffix), path.join(root, 'electron', file)]),
  );
}

/** The licences of what is bundled have to ship with it. */
const licenses = (name) => ({ fileName: `licenses/${name}.md` });

function forNode(input, output, { target = 'node20', plugins } = {}) {
  return build({
    ...common,
    plugins,
    // jsonc-parser's `main` is a UMD file whose requires cannot be bundled.
    resolve: { alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' } },
    ssr: { noExternal: true },
    build: {
      ssr: true,
      license: licenses(Object.keys(input)[0]),
      target,
      outDir: dist,
      emptyOutDir: false,
      rolldownOptions: {
        // It would warn that builds which run side by side wait for each other.
        checks: { bundlerTimings: false },
        input,
        output: { ...output, ...LEAN },
        external: ['electron', /^node:/, ...NEVER_LOADED],
      },
    },
  });
}

rmSync(dist, { recursive: true, force: true });

// One build for each process, so that none loads what only another needs. Chunks stay beside
// the entries, which makes __dirname the dist folder everywhere. CommonJS starts faster than ESM.
const asProcess = (name, entryFileNames) => ({
  format: 'cjs',
  entryFileNames,
  chunkFileNames: `${name}-[name].cjs`,
});
const { bin, cli, ...others } = named('.entry.ts');
const processes = [
  // The command checks the version of Node before it loads the rest. Node 12 knows no `node:` prefix.
  forNode(
    { bin },
    { ...asProcess('bin', 'cli.cjs'), paths: (id) => id.replace(/^node:/, '') },
    { target: 'node12' },
  ),
  // It is not given `requiredApart`, with which `send` would load one more file. Cached code cannot use `import()`.
  forNode({ cli }, { ...asProcess('cli', 'cli-main.cjs'), dynamicImportInCjs: false }),
  ...Object.entries(others).map(([name, file]) =>
    forNode({ [name]: file }, asProcess(name, '[name].cjs'), { plugins: [requiredApart(name)] }),
  ),
];
// An agent's plugin is copied into that agent's folder, so it has to be one file.
const plugins = Object.entries(named('.plugin.ts')).map(([name, file]) =>
  forNode({ [name]: file }, { format: 'es', entryFileNames: 'plugins/[name].mjs', codeSplitting: false }),
);
await Promise.all([...processes, ...plugins, writeIcons(dist)]);
await writeCodeCache(dist);
await build({
  ...common,
  root: path.join(root, 'renderer'),
  base: './',
  plugins: [react()],
  build: {
    outDir: path.join(dist, 'renderer'),
    emptyOutDir: true,
    // The first script moves into the page, and must find the rest from there too.
    assetsDir: '',
    modulePreload: { polyfill: false },
    license: licenses('renderer'),
    chunkSizeWarningLimit: 2000,
  },
});
inlineBoot(path.join(dist, 'renderer', 'index.html'));
chmodSync(path.join(dist, 'cli.cjs'), 0o755);
