/**
 * Gives the rest of a path after a folder, with its separator, or undefined if it is outside. It reads text
 * alone, since the paths may be another system's.
 */
export function pathBelow(folder: string | undefined, path: string): string | undefined {
  const rest = folder && path.startsWith(folder) ? path.slice(folder.length) : undefined;
  return rest !== undefined && /^([/\\]|$)/.test(rest) ? rest : undefined;
}
