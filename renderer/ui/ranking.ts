import { matchesWords } from './matches';

const MOST_IN_GROUP = 30;

interface Searchable {
  title: string;
  project?: string;
  detail?: string;
}

/** Higher is better: the words name it whole, they start its words, they are in its name, they are in its detail. */
export function scoreOf({ title, project, detail }: Searchable, search: string): number {
  if (!matchesWords(search, title, project, detail)) return 0;
  if (!matchesWords(search, title, project)) return 1;
  const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const typed = wordsOf(search);
  const own = wordsOf(`${title} ${project ?? ''}`);
  if (!typed.every((word) => own.some((each) => each.startsWith(word)))) return 2;
  // Nobody types the `npm: ` that a detected task's name starts with.
  return wordsOf(title.replace(/^\w+: /, '')).every((word) => typed.includes(word)) ? 4 : 3;
}

/** The best match is first, in each group and among groups. Equals keep their order. */
export function rank<Group extends { commands: Searchable[]; atFirst?: number }>(
  groups: Group[],
  search: string,
): Group[] {
  const ranked = groups.map((group) => {
    if (!search.trim())
      return { best: 0, group: { ...group, commands: group.commands.slice(0, group.atFirst) } };
    const scored = group.commands
      .map((command) => ({ command, score: scoreOf(command, search) }))
      .filter(({ score }) => score > 0)
      .sort((a, b) => b.score - a.score)
      .slice(0, MOST_IN_GROUP);
    return {
      best: scored[0]?.score ?? 0,
      group: { ...group, commands: scored.map(({ command }) => command) },
    };
  });
  return ranked
    .sort((a, b) => b.best - a.best)
    .map(({ group }) => group)
    .filter(({ commands }) => commands.length > 0);
}
