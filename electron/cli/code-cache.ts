// Compiling is a quarter of a short command's time, and Node 20 keeps no compiled code by itself.
// So the build compiles the command's files for the Node that runs it. Any other Node loads them as usual.
import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';

type Require = (id: string) => unknown;
type Module = { exports: unknown };
type Wrapper = (exports: unknown, require: Require, module: Module, file: string, folder: string) => void;

/** V8 refuses the code of another version, but not that of another build. The binary's size tells those apart. */
export function codeCacheOf(dist: string): string {
  const binary = statSync(process.execPath, { throwIfNoEntry: false });
  return path.join(dist, 'compiled', `${process.version}-${binary?.size}`);
}

export function scriptOf(filename: string, cachedData?: Buffer): Script {
  const source = readFileSync(filename, 'utf8');
  const wrapped = `(function (exports, require, module, __filename, __dirname) {${source}\n})`;
  return new Script(wrapped, { filename, cachedData });
}

/** A `require` for the files in dist/, which takes their compiled code if there is any. */
export function requireIn(dist: string, usual: Require): Require {
  const cache = codeCacheOf(dist);
  const modules = new Map<string, Module>();
  const cached: Require = (id) => {
    if (!id.startsWith('./')) return usual(id);
    const known = modules.get(id);
    if (known) return known.exports;
    const file = path.join(dist, id);
    const loaded = { exports: {} };
    modules.set(id, loaded);
    try {
      const wrapper = scriptOf(file, compiledCode(path.join(cache, id))).runInThisContext() as Wrapper;
      wrapper(loaded.exports, cached, loaded, file, dist);
    } catch (error) {
      // The file may be back at the next try, as after an update.
      modules.delete(id);
      throw error;
    }
    return loaded.exports;
  };
  return existsSync(cache) ? cached : usual;
}

function compiledCode(file: string): Buffer | undefined {
  try {
    return readFileSync(file);
  } catch {
    // An update that another Node built may have removed it while `serve` runs.
    return undefined;
  }
}
