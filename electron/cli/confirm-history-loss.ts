import { AppError } from '../../shared/errors';
import { historyLoss, limitsHistory, type InboxExtent } from '../../shared/history-loss';
import type { SettingKey, Settings } from '../../shared/settings';
import { callApp } from '../transport/socket/client';
import { wasTyped } from './interrupt';
import { agrees, typedLines } from './keyboard';

async function inboxExtent(): Promise<InboxExtent> {
  try {
    const count = await callApp('count', {});
    const [oldest] = await callApp('list', { offset: Math.max(0, count - 1), limit: 1 });
    return { count, oldestAt: oldest?.createdAt };
  } catch {
    // The question is then asked without figures.
    return {};
  }
}

/** Asks the user who typed a lower limit before it deletes history, and throws if they decline. A script is never asked. */
export async function confirmHistoryLoss(
  key: SettingKey,
  value: unknown,
  readSettings: () => Settings,
): Promise<void> {
  if (!limitsHistory(key) || !(await wasTyped())) return;
  const loss = historyLoss(key, Number(value), readSettings(), await inboxExtent());
  const lines = loss && typedLines();
  if (lines && !(await agrees(lines, `${loss} Go ahead?`)))
    throw new AppError('CONFLICT', `${key} is unchanged`);
}
