import { readTextFile } from '../../platform/files/text-file';
import type { Input } from '../config/schema';
import { processCommand, type Task } from '../task';
import { detected, type Detector } from './detected';
import { withPlainSpaces } from './stray-space';

/** Each kind of string that just has. What is inside one is neither a recipe nor a parameter. */
const STRING = /'{3}[^]*?'{3}|"{3}[^]*?"{3}|`{3}[^]*?`{3}|'[^']*'|"(?:[^"\\]|\\[^])*"|`[^`]*`/;
/**
 * A recipe's body and a comment are skipped whole, since a quote in them opens no string. An indented line is no body
 * if the line before it ends in a backslash.
 */
const TOKEN = new RegExp(
  String.raw`^(?<!\\\n)(?<indent>[^\S\n]).*(?:(?<=\\)\n.*)*|#.*|${STRING.source}`,
  'gm',
);
const RECIPE = /^(?:@\s*)?([A-Za-z_][\w-]*)((?:\s[^:]*)?):(?!=)/;
const SYSTEMS = new Map<string, (platform: NodeJS.Platform) => boolean>([
  ['linux', (platform) => platform === 'linux'],
  ['macos', (platform) => platform === 'darwin'],
  ['windows', (platform) => platform === 'win32'],
  ['openbsd', (platform) => platform === 'openbsd'],
  ['unix', (platform) => platform !== 'win32'],
]);

export const just: Detector = {
  files: ['justfile', 'Justfile', '.justfile', 'JUSTFILE'],
  detect({ platform }, file, report) {
    const lines = withoutText(readTextFile(file) ?? '').split('\n');
    const plain = withPlainSpaces(lines, file, report, (line) => line.replace(/#.*/, ''));
    return recipes(plain.join('\n').replaceAll('\\\n', ' ').split('\n'), platform);
  },
};

/** Empties the strings and the recipes' bodies. Each line keeps its number. */
function withoutText(text: string): string {
  return text.replace(/\r\n?/g, '\n').replace(TOKEN, (token: string, indent?: string) => {
    if (token.startsWith('#')) return token;
    return (indent ?? "''") + '\\\n'.repeat(token.split('\n').length - 1);
  });
}

/** The public recipes for this system. It is read as text, since `just` may not be installed. */
function recipes(lines: string[], platform: NodeJS.Platform): Task[] {
  const found = new Map<string, Task>();
  let comment: string | undefined;
  let attributes: string[] = [];
  for (const line of lines) {
    if (line.startsWith('#')) comment = line.replace(/^#+/, '').trim();
    else if (line.startsWith('[')) attributes.push(...(line.replace(/#.*/, '').match(/[\w-]+/g) ?? []));
    else {
      const [, name, parameters = ''] = RECIPE.exec(line) ?? [];
      const systems = attributes.flatMap((attribute) => SYSTEMS.get(attribute) ?? []);
      const isHere = systems.length === 0 || systems.some((matches) => matches(platform));
      if (name && isHere && !name.startsWith('_') && !attributes.includes('private'))
        found.set(name, recipeTask(name, parameters, comment));
      comment = undefined;
      attributes = [];
    }
  }
  return [...found.values()];
}

/** A parameter with no default becomes an input. */
function recipeTask(name: string, parameters: string, detail: string | undefined): Task {
  // Only parameters with defaults may follow the first that has one.
  const required = parameters.replace(/([+*$])\s+/g, '$1').replace(/[+*$]*[\w-]+\s*=.*/, '');
  const inputs = required
    .split(/\s+/)
    .filter((word) => word && !word.startsWith('*'))
    .map((word): Input => ({ id: word.replace(/^[+$]+/, ''), type: 'promptString' }));
  return detected('just', name, {
    command: processCommand('just', [name, ...inputs.map(({ id }) => `\${input:${id}}`)]),
    inputs,
    detail,
  });
}
