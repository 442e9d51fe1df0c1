import { useState, type ReactNode } from 'react';
import { NtfyLink, type NtfyLinkStatus } from '../../shared/api/ntfy';
import type { Severity } from '../../shared/notification';
import { SETTINGS } from '../../shared/settings';
import { plural } from '../../shared/text';
import { act, useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { showNotice } from '../ui/notices';
import { SeverityIcon } from '../ui/SeverityIcon';
import { DraftInput } from './DraftInput';
import { SettingField, type SettingProps } from './SettingField';

const STATES: Record<NtfyLinkStatus['state'], [Severity, string]> = {
  off: ['info', 'Off'],
  ready: ['info', 'Nothing sent yet'],
  connecting: ['info', 'Connecting…'],
  working: ['success', 'Working'],
  failing: ['error', 'Failing'],
};
const TOKENS: Record<NtfyLinkStatus['token'], string> = {
  none: 'Access token, if needed',
  stored: 'A token is stored',
  environment: 'From the environment',
};
const PASSED: Record<NtfyLink, string> = {
  subscribe: 'The topic can be read.',
  publish: 'A test message was sent.',
  answers: 'The topic can be read.',
};

/** A link shows its state, its token and a test once it has a topic. */
export function NtfyTopic({ name, settings }: SettingProps): ReactNode {
  const [isTesting, setTesting] = useState(false);
  const link = NtfyLink.parse(name.replace('ntfy.', ''));
  const url = settings[`ntfy.${link}`];
  const links = useCall('ntfyStatus', {}, ['ntfy', 'settings']).data;
  const status = links?.[link];
  const note = link === 'publish' && links?.queued && `${plural(links.queued, 'notification')} not sent yet`;
  const { label } = SETTINGS[name];
  const [severity, state] = STATES[status?.state ?? 'off'];

  async function test(): Promise<void> {
    if (isTesting) return;
    setTesting(true);
    if ((await act('testNtfy', { link })).ok) showNotice({ text: PASSED[link] });
    setTesting(false);
  }
  const setToken = async (token: string | null): Promise<boolean> =>
    (await act('setNtfyToken', { link, token })).ok;

  return (
    <div className="ntfy-topic" role="group" aria-label={`${label} ntfy`}>
      <SettingField name={name} layout="stack">
        {({ control, save, complain }) => (
          <DraftInput
            {...control}
            value={url ?? ''}
            placeholder="https://ntfy.sh/a-name-nobody-can-guess"
            onCommit={(text) => save(text || null)}
            onRevert={() => complain(undefined)}
          />
        )}
      </SettingField>
      {url && status && (
        <div className="cluster">
          <div className="grow integration integration-state" role="status">
            <SeverityIcon severity={severity} />
            {[status.problem ?? state, note].filter(Boolean).join('; ')}
          </div>
          <DraftInput
            type="password"
            aria-label="Access token"
            autoComplete="off"
            value=""
            placeholder={TOKENS[status.token]}
            disabled={status.token === 'environment'}
            onCommit={(token) => token === '' || setToken(token)}
            onRevert={() => undefined}
          />
          {status.token === 'stored' && <Button onClick={() => void setToken(null)}>Forget token</Button>}
          <Button aria-busy={isTesting} onClick={() => void test()}>
            {isTesting ? 'Testing…' : 'Test'}
          </Button>
        </div>
      )}
    </div>
  );
}
