import { parseTree, type Node } from 'jsonc-parser';
import { AppError } from '../../shared/errors';
import type { Hook, HookChange, Scope } from '../../shared/hook';
import { formatArray } from '../../shared/hook-command';
import {
  appendChild,
  removeChild,
  replaceNode,
  sourceOf,
  swapChildren,
} from '../platform/files/jsonc-splice';
import { contentOf } from './identity';
import { eventProblem, member, parseHooks, TIMEOUT_KEYS, type Entry, type ParsedHooks } from './parse';

export function changedMeanwhile(): AppError {
  return new AppError('CONFLICT', 'That hook was changed or removed meanwhile, so nothing was saved');
}

/** The text of a hooks file, changed so that its shape, its comments and its bad entries stay. */
export class HooksText {
  private parsed: ParsedHooks;

  constructor(
    public text: string,
    private readonly file: string,
    private readonly scope: Scope,
  ) {
    this.parsed = parseHooks(text, file, scope);
  }

  get hooks(): Hook[] {
    return this.parsed.entries.map(({ hook }) => hook);
  }

  apply(change: HookChange): void {
    const problem = 'hook' in change && eventProblem(change.hook.event, this.scope);
    if (problem) throw new AppError('BAD_REQUEST', problem);
    if (change.action === 'add') return this.add(change.hook);
    const entry = this.find(change.ref);
    if (change.action === 'edit') this.edit(entry, change.hook);
    else if (change.action === 'delete') this.set(removeChild(this.text, entry.node));
    else this.swap(entry, this.find(change.with));
  }

  /** Makes these the file's hooks. One that it has already is not written again. */
  replaceAll(hooks: Hook[]): void {
    const missing = [...hooks];
    const surplus = this.parsed.entries.filter(({ hook }) => {
      const index = missing.findIndex((wanted) => contentOf(wanted) === contentOf(hook));
      if (index >= 0) missing.splice(index, 1);
      return index < 0;
    });
    // They go from the end, so that the refs of equal hooks do not shift.
    for (const { ref } of surplus.reverse()) this.apply({ action: 'delete', ref });
    for (const hook of missing) this.apply({ action: 'add', hook });

    for (const [turn, hook] of hooks.entries()) {
      const sharesList = (other: Hook): boolean => !this.byEvent || other.event === hook.event;
      const unsettled = this.parsed.entries
        .filter((entry) => sharesList(entry.hook))
        .slice(hooks.slice(0, turn).filter(sharesList).length);
      const wanted = unsettled.find((entry) => contentOf(entry.hook) === contentOf(hook));
      if (wanted && unsettled[0]) this.swap(unsettled[0], wanted);
    }
  }

  private get byEvent(): boolean {
    return this.parsed.container?.type === 'object';
  }

  private set(text: string): void {
    this.parsed = parseHooks(text, this.file, this.scope);
    this.text = text;
  }

  private find(ref: string): Entry {
    const entry = this.parsed.entries.find((candidate) => candidate.ref === ref);
    if (!entry) throw changedMeanwhile();
    return entry;
  }

  private swap(one: Entry, other: Entry): void {
    if (one === other) return;
    if (this.byEvent && one.hook.event !== other.hook.event)
      throw new AppError('BAD_REQUEST', 'Only hooks of one event can change places');
    this.set(swapChildren(this.text, one.node, other.node));
  }

  private add(hook: Hook): void {
    const fields = Object.entries(this.fieldsOf(hook)).filter(([, source]) => source !== undefined);
    this.append(hook.event, `{ ${fields.map(([key, source]) => `"${key}": ${source}`).join(', ')} }`);
  }

  private append(event: string, source: string): void {
    const { root, container } = this.parsed;
    const list = container && this.byEvent ? member(container, event) : container;
    if (list?.type === 'array') return this.set(appendChild(this.text, list, source));
    if (list) throw new AppError('CONFLICT', `${this.file}: "${event}" is not an array; fix that first`);

    if (container) this.set(appendChild(this.text, container, `"${event}": []`));
    else if (root) this.set(appendChild(this.text, root, '"hooks": []'));
    else this.set(`${this.text.trim() && `${this.text.trimEnd()}\n`}{}\n`);
    this.append(event, source);
  }

  private edit(entry: Entry, hook: Hook): void {
    const [before, after] = [this.fieldsOf(entry.hook, entry.node), this.fieldsOf(hook, entry.node)];
    // Between two steps the entry may be invalid, so it is edited alone, as bare JSON.
    let source = sourceOf(this.text, entry.node);
    for (const key of Object.keys(after)) {
      if (before[key] !== after[key]) source = withField(source, key, after[key]);
    }
    // AIDE would take the old consent for the new command.
    if (before.command !== after.command) source = withField(source, 'network_consent', undefined);

    if (!this.byEvent || hook.event === entry.hook.event)
      return this.set(replaceNode(this.text, entry.node, source));
    this.set(removeChild(this.text, entry.node));
    this.append(hook.event, withField(source, 'event', undefined));
  }

  /** As JSON text, under the keys that this file, or this entry of it, uses. */
  private fieldsOf(hook: Hook, node?: Node): Record<string, string | undefined> {
    const timeoutKey =
      TIMEOUT_KEYS.find((key) => node && member(node, key)) ?? TIMEOUT_KEYS[this.byEvent ? 1 : 0];
    return {
      ...(!this.byEvent && { event: JSON.stringify(hook.event) }),
      command: formatArray(hook.command),
      show: hook.show?.toString(),
      [timeoutKey]: hook.timeoutMs?.toString(),
    };
  }
}

/** An object's text with one key set or, if `value` is undefined, removed. */
function withField(source: string, key: string, value: string | undefined): string {
  const object = parseTree(source);
  if (!object) return source;
  const current = member(object, key);
  if (value !== undefined)
    return current ? replaceNode(source, current, value) : appendChild(source, object, `"${key}": ${value}`);
  return current?.parent ? withField(removeChild(source, current.parent), key, value) : source;
}
