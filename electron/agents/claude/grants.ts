// Claude Code suggests permissions that would spare the next prompt. Only those that can be put into words are offered.
import { always, type Choice } from '../choices';
import { fields, list, text, type Fields } from '../fields';

export interface AlwaysChoice {
  choice: Choice;
  /** The suggestions, unchanged. */
  updates: Fields[];
}

const EXTENTS = new Map<unknown, string>([
  ['session', 'for the rest of this session'],
  ['localSettings', 'in this project, from now on'],
  ['projectSettings', 'in this project, for everyone who shares its settings'],
  ['userSettings', 'in all your projects, from now on'],
]);

/** Accepting all edits grants far more than was asked, so it is a choice of its own. */
export function alwaysChoices(suggestions: unknown[]): AlwaysChoice[] {
  const worded = suggestions.map(fields).filter((suggestion) => describe(suggestion) !== undefined);
  const offer = (updates: Fields[], named?: Pick<Choice, 'id' | 'label'>): AlwaysChoice[] =>
    updates.length === 0
      ? []
      : [{ choice: { ...always(updates.map(describe).join(' ')), ...named }, updates }];
  const isMode = ({ type }: Fields): boolean => type === 'setMode';
  const rules = worded.filter((suggestion) => !isMode(suggestion));
  return [...offer(rules), ...offer(worded.filter(isMode), { id: 'edits', label: 'Allow all edits' })];
}

function describe(suggestion: Fields): string | undefined {
  const [grant, extent] = [grantOf(suggestion), EXTENTS.get(suggestion.destination)];
  return grant && extent && `${grant} ${extent}.`;
}

function grantOf({ type, behavior, rules, directories, mode }: Fields): string | undefined {
  const all = (verb: string, names: (string | undefined)[]): string | undefined =>
    names.length > 0 && names.every(Boolean) ? `${verb} ${names.join(', ')}` : undefined;
  if (type === 'addRules' && behavior === 'allow')
    return all('Allows', list(rules).map(fields).map(describeRule));
  if (type === 'addDirectories') return all('Gives access to', list(directories).map(text));
  return type === 'setMode' && mode === 'acceptEdits' ? 'Accepts all file edits without asking' : undefined;
}

function describeRule({ toolName, ruleContent }: Fields): string | undefined {
  const [tool, content] = [text(toolName), text(ruleContent)];
  if (!tool || !content) return tool && `every use of ${tool}`;
  const prefix = tool === 'Bash' ? /^([^*]+)[: ]\*$/.exec(content)?.[1] : undefined;
  return prefix ? `every command that starts with "${prefix}"` : `${tool}(${content})`;
}
