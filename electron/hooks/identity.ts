import { createHash } from 'node:crypto';
import type { Hook } from '../../shared/hook';

export function digest(...parts: unknown[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex');
}

/** Equal for two hooks that run the same command on the same event. */
export function actionOf({ event, command }: Pick<Hook, 'event' | 'command'>): string {
  return JSON.stringify([event, command]);
}

/** Equal for two hooks that are the same in every way. */
export function contentOf(hook: Hook): string {
  return digest(actionOf(hook), hook.show, hook.timeoutMs).slice(0, 16);
}

/** Names each by its content, and equal ones by their order, so that a name survives edits elsewhere in the list. */
export function withRefs<Item extends { hook: Hook }>(items: Item[]): (Item & { ref: string })[] {
  const seen = new Map<string, number>();
  return items.map((item) => {
    const content = contentOf(item.hook);
    const turn = seen.get(content) ?? 0;
    seen.set(content, turn + 1);
    return { ...item, ref: `${content}.${turn}` };
  });
}
