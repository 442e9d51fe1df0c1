import { ALLOW, always, DENY_WITH_REASON } from '../choices';
import { fields, list, text, type Fields } from '../fields';
import { argumentsOf, labelled, type Part } from '../parts';
import { approval, form, type FormField, type FormValues } from '../plugin-requests';
import type { PluginRequest } from '../plugin-session';
import { describeQuestions } from '../wording';

/** A permission, which the two versions give under different names. */
export interface Permission {
  action: unknown;
  resources: unknown;
  /** The patterns that "always" would allow. */
  saves: unknown;
  /** How long that would last. */
  savedFor: string;
  metadata: unknown;
  /** Of the tool that asks, if we saw it called. */
  input: unknown;
}

const DECISIONS = { allow: 'once', always: 'always', deny: 'reject' } as const;

export function permissionRequest(
  permission: Permission,
  decide: (decision: string, message: string | undefined) => unknown,
): PluginRequest {
  const tool = text(permission.action);
  const parts = partsOf(permission);
  const saves = list(permission.saves).join(', ');
  const grants = `Allows ${tool} for ${saves === '*' ? 'anything' : saves} ${permission.savedFor}`;
  return approval(
    {
      tool,
      subject: parts[0]?.type === 'command' ? parts[0].text : list(permission.resources).join(', '),
      folder: text(fields(permission.input).workdir),
      parts,
      choices: [ALLOW, ...(saves ? [always(grants)] : []), DENY_WITH_REASON],
    },
    ({ effect }, reason) => decide(DECISIONS[effect], reason),
  );
}

function partsOf({ action, resources, metadata, input }: Permission): Part[] {
  const { diff, filepath, files, command } = fields(metadata);
  // The resources of a command line are only the commands in it that need a permission.
  const line = text(command ?? fields(input).command);
  if (line && (action === 'bash' || action === 'shell')) return [{ type: 'command', text: line }];

  const patches = typeof diff === 'string' ? [{ file: filepath, patch: diff }] : list(files).map(fields);
  const diffs = patches.flatMap(({ file, patch }): Part[] =>
    typeof patch === 'string' ? [{ type: 'diff', file: text(file), text: patch }] : [],
  );
  if (diffs.length > 0 && diffs.length === patches.length) return diffs;
  return [...labelled('Applies to', list(resources).join('\n')), ...argumentsOf(input ?? metadata)];
}

const FIELD_TYPES: Record<string, FormField['type'] | undefined> = {
  string: 'string',
  number: 'number',
  integer: 'number',
  boolean: 'boolean',
  multiselect: 'list',
};

/** A form of OpenCode 2. One with a field that is hidden, conditional or filled in elsewhere is only announced. */
export function formRequest(given: Fields, submit?: (values: FormValues) => unknown): PluginRequest {
  const all = list(given.fields).map(fields);
  const questionOf = (field: Fields): string => text(field.description ?? field.title ?? given.title) ?? '';
  const plain = all.flatMap((field): FormField[] => {
    const type = FIELD_TYPES[String(field.type)];
    if (!type || field.hidden || field.when) return [];
    const options = list(field.options)
      .map(fields)
      .map(({ label, value, description }) => ({
        label: String(label),
        value: String(value),
        description: text(description),
      }));
    const asked = { id: String(field.key), question: questionOf(field), header: text(field.title) };
    return [{ ...asked, type, options, freeText: field.custom === true }];
  });
  if (submit && plain.length === all.length) return form(plain, submit);
  return { signal: 'question', text: describeQuestions(all.map(questionOf)) };
}
