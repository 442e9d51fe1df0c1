// Wine 8 cannot load Vite's native code, and its WebAssembly build finds no file by a Windows path. So Node finds them.
import { statSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, mergeConfig } from 'vitest/config';
import usual from '../../vitest.config.ts';

function resolveId(source: string, importer?: string) {
  if (!importer || /^(node:|\0|\/@)/.test(source)) return undefined;
  const [name, query] = source.split('?');
  const file = name.startsWith('.')
    ? ['', '.ts', '/index.ts']
        .map((ending) => path.resolve(path.dirname(importer), name + ending))
        .find((each) => statSync(each, { throwIfNoEntry: false })?.isFile())
    : /^[\w@][^:]*$/.test(name) && fileURLToPath(import.meta.resolve(name));
  return file ? file.replaceAll('\\', '/') + (query ? `?${query}` : '') : undefined;
}

export default mergeConfig(
  usual,
  defineConfig({
    // Wine cannot make a junction.
    test: { testNamePattern: /^(?!.*a link to the workspace)/ },
    plugins: [{ name: 'resolve-in-node', enforce: 'pre', resolveId }],
  }),
);
