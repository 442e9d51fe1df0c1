import type { ReactNode } from 'react';
import type { z } from 'zod';
import { historyLoss, limitsHistory, type InboxExtent } from '../../shared/history-loss';
import { SETTINGS } from '../../shared/settings';
import { formatCount } from '../../shared/text';
import { HOUR, MINUTE } from '../../shared/time';
import { useCall } from '../ui/api';
import { askToConfirm } from '../ui/Confirmation';
import { WithUnit } from '../ui/WithUnit';
import { DraftInput } from './DraftInput';
import { valueSchema } from './schema';
import { SettingField, type SettingProps } from './SettingField';

/** One of each unit is stored as this many milliseconds. */
const SCALES: Record<string, number> = { seconds: 1_000, minutes: MINUTE, hours: HOUR };
const readable = new Intl.NumberFormat('en-US', { maximumFractionDigits: 3 });

/** A comma only groups thousands, so that "1,5" is refused and not read as 15. */
function parseNumber(text: string): number {
  const isNumber = /^(\d+|\d{1,3}([, ]\d{3})+|(?=\.))(\.\d+)?$/.test(text);
  return isNumber ? Number(text.replace(/[, ]/g, '')) : NaN;
}

/** It is read ahead, since a value that is committed as the window closes cannot wait for a reply. */
function useInboxExtent(isWanted: boolean): InboxExtent {
  const count = useCall('count', isWanted ? {} : null, ['inbox']).data;
  const oldest = useCall('list', count ? { offset: count - 1, limit: 1 } : null).data?.[0];
  return { count, oldestAt: oldest?.createdAt };
}

export function NumberSetting({ name, settings }: SettingProps): ReactNode {
  const inbox = useInboxExtent(limitsHistory(name));
  const { label, unit = name.endsWith('Ms') ? 'seconds' : undefined } = SETTINGS[name];
  const scale = SCALES[unit ?? ''] ?? 1;
  const schema = valueSchema(name) as z.ZodNumber;
  const [least, most] = [
    Math.ceil((schema.minValue ?? 0) / scale),
    Math.floor((schema.maxValue ?? 0) / scale),
  ];
  const advice = `enter a ${scale === 1 ? 'whole ' : ''}number from ${formatCount(least)} to ${formatCount(most)}`;
  const overTotal =
    name === 'retention.logMaxMb' &&
    settings[name] > settings['retention.logsTotalMb'] &&
    'This is more than the disk space for all logs, so a log this large would not be kept.';

  return (
    <SettingField name={name} warning={overTotal}>
      {({ control, save, complain }) => (
        <WithUnit unit={unit}>
          <DraftInput
            {...control}
            aria-label={unit && `${label}, in ${unit}`}
            inputMode="decimal"
            value={readable.format(Number(settings[name]) / scale)}
            onRevert={() => complain(undefined)}
            onCommit={async (text) => {
              const value = scale === 1 ? parseNumber(text) : Math.round(parseNumber(text) * scale);
              if (!schema.safeParse(value).success) return complain(advice);
              const body = historyLoss(name, value, settings, inbox);
              if (body && !(await askToConfirm({ title: 'Delete history?', body, action: 'Delete' })))
                return true;
              return save(value);
            }}
          />
        </WithUnit>
      )}
    </SettingField>
  );
}
