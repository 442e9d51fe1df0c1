import type { Labels } from './prefixes';

/** Where a tool ran, as far as the log tells. A path that it printed is relative to that. */
export interface Whereabouts {
  /** The likeliest comes first. There are several when make works in parallel. */
  folders: string[];
  packageName?: string;
}

/** Finds the lines that `FolderTracker` reads. */
export const FOLDER_CLUE = /make(?:\[\d+\])? ?: |ninja: Entering|> \S+@\d|> \S+@ /;
/** Each of those lines holds one of these. */
export const FOLDER_MARKS = [':', '@'];

// The quotes are matched and the words are not, since make speaks the user's language.
const MAKE =
  /^\S*make(?:\[\d+\])? ?: (?!\*)[^'`"„«“]*['`"„«“]\s?(?<folder>(?:\/|[A-Z]:).*?)\s?['"“»”](?:[^.:]*)$/;
const NINJA = /^ninja: Entering directory [`'](?<folder>.+)'$/;
const SCRIPT_BANNER =
  /^> (?<packageName>(?:@[\w.-]+\/)?[\w.-]+)@\S* [\w:.-]+(?: (?<folder>(?:\/|[A-Z]:).*))?$/;
const MAX_OPEN_FOLDERS = 32;

/** Follows the lines by which runners say that they go into a folder. */
export class FolderTracker {
  private current: Whereabouts = { folders: [] };

  take(text: string): void {
    const { folders } = this.current;
    const entered = (MAKE.exec(text) ?? NINJA.exec(text))?.groups?.folder;
    const script = SCRIPT_BANNER.exec(text)?.groups;
    if (script) {
      this.current = { folders: script.folder ? [script.folder] : [], packageName: script.packageName };
    } else if (entered) {
      const open = folders.indexOf(entered);
      const leaves = open !== -1 && !text.includes('Entering');
      this.current = {
        folders: leaves ? folders.toSpliced(open, 1) : [entered, ...folders].slice(0, MAX_OPEN_FOLDERS),
      };
    }
  }

  /** For the line that was just reached, which may have labels of its own. */
  of({ folder, packageName }: Labels = {}): Whereabouts {
    if (folder) return { folders: [folder] };
    return packageName ? { folders: [], packageName } : this.current;
  }
}
