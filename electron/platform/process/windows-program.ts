import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import path from 'node:path';
import which from 'which';

/** From Microsoft's "PE Format": where a program's header is, and where in that its subsystem. */
const HEADER_POINTER = 0x3c;
const SUBSYSTEM_OFFSET = 92;
const GRAPHICAL_SUBSYSTEM = 2;
const CMD_BUILTINS =
  /^(call|cd|chdir|cls|copy|date|del|dir|echo|erase|exit|md|mkdir|mklink|move|rd|ren|rename|rmdir|set|start|time|type|ver)$/i;

export interface WindowsProgram {
  file: string;
  kind: 'console' | 'graphical' | 'batch' | 'script';
}

/** The program that a name stands for, looked for as cross-spawn does: in the working folder, and then on PATH. */
export function findWindowsProgram(
  name: string,
  cwd: string,
  env: NodeJS.ProcessEnv,
): WindowsProgram | undefined {
  const variable = (wanted: string): string | undefined =>
    Object.entries(env).findLast(([key]) => key.toUpperCase() === wanted)?.[1];
  const onPath = path.basename(name) === name ? (variable('PATH')?.split(path.delimiter) ?? []) : [];
  const places = ['.', ...onPath].map((folder) => path.resolve(cwd, folder.replace(/^"(.*)"$/, '$1'), name));
  for (const place of places) {
    const file = which.sync(place, { pathExt: variable('PATHEXT'), nothrow: true });
    if (file) return { file, kind: kindOf(file) };
  }
  const file = places.find((place) => existsSync(place));
  return file === undefined ? undefined : { file, kind: 'script' };
}

/** A Store app's alias counts too, since Node cannot examine it. Windows still starts it. */
export function isMissingProgram(name: string, cwd: string, env: NodeJS.ProcessEnv): boolean {
  return !CMD_BUILTINS.test(name) && !findWindowsProgram(name.replaceAll('"', ''), cwd, env);
}

function kindOf(file: string): WindowsProgram['kind'] {
  if (/\.(exe|com)$/i.test(file)) return isGraphical(file) ? 'graphical' : 'console';
  return /\.(bat|cmd)$/i.test(file) ? 'batch' : 'script';
}

function isGraphical(file: string): boolean {
  let descriptor: number | undefined;
  try {
    const opened = (descriptor = openSync(file, 'r'));
    const read = (position: number): Buffer => {
      const bytes = Buffer.alloc(4);
      readSync(opened, bytes, { position });
      return bytes;
    };
    return (
      read(read(HEADER_POINTER).readUInt32LE() + SUBSYSTEM_OFFSET).readUInt16LE() === GRAPHICAL_SUBSYSTEM
    );
  } catch {
    // One may be allowed to run a program and not to read it.
    return false;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
