import { useState, type ReactNode } from 'react';
import type { ShownScope } from '../../shared/api/hooks';
import { messageOf } from '../../shared/errors';
import { eventsOf, HOOK_LIMITS } from '../../shared/hook';
import { formatArray } from '../../shared/hook-command';
import { networkUse } from '../../shared/hook-network';
import { AIDE_HOOK_LIMITS } from '../../shared/protocol/aide';
import { call } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { Field } from '../ui/Field';
import { platform } from '../ui/host';
import { Select } from '../ui/Select';
import { useStore } from '../ui/store';
import { Switch } from '../ui/Switch';
import { WithUnit } from '../ui/WithUnit';
import { CommandField } from './CommandField';
import { checkDraft, type HookDraft, type SavedDraft } from './draft';
import { EVENT_TITLES, variablesOf } from './events';
import { discardDraft, forgetDraft, openDraft, savedDrafts, updateDraft } from './saved-drafts';
import { TestResult, useTest } from './TestResult';
import { whereOf } from './where';

/** Esc closes it and keeps the draft. Only Discard throws that away. */
export function HookDialog({ scope, saved }: { scope: ShownScope; saved: SavedDraft }): ReactNode {
  const { draft } = saved;
  const replaces = scope.hooks.find(({ ref }) => ref === saved.replaces);
  const isTypedIn = useStore(savedDrafts).some(({ id }) => id === saved.id);
  const [tried, setTried] = useState(false);
  const [agreedTo, setAgreedTo] = useState<string>();
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<string>();
  const test = useTest(scope);

  const runBy = replaces ? replaces.runBy : scope.newRunBy;
  const checked = checkDraft(draft, runBy ? AIDE_HOOK_LIMITS : HOOK_LIMITS, platform);
  const command = formatArray(checked.command);
  const network = networkUse(checked.command);
  const agreedBefore = scope.hooks.some(
    (other) => other.state === 'approved' && formatArray(other.command) === command,
  );
  // Consent is for one exact command, so it lapses with the next keystroke.
  const consent = network !== undefined && (agreedBefore || agreedTo === command);
  const ready = network && !consent ? undefined : checked.hook;
  const gone = saved.replaces !== undefined && !replaces && !saving;

  function update(change: Partial<HookDraft>): void {
    updateDraft({ ...saved, draft: { ...draft, ...change } });
    setFailure(undefined);
    test.forget();
  }

  function tryOut(): void {
    setTried(true);
    if (ready) test.run(ready, { consent, withoutContext: runBy === 'aide' });
  }

  async function save(): Promise<void> {
    setTried(true);
    if (!ready || saving) return;
    setSaving(true);
    // A hook that was changed meanwhile is not overwritten, and what was typed here can still be added.
    const change = replaces ? { action: 'edit' as const, ref: replaces.ref } : { action: 'add' as const };
    try {
      await call('changeHook', { ...whereOf(scope), change: { ...change, hook: ready }, consent });
      forgetDraft(saved);
    } catch (error) {
      setFailure(messageOf(error));
      setSaving(false);
    }
  }

  return (
    <Dialog
      wide
      title={`${saved.replaces ? 'Edit hook' : 'New hook'}${scope.workspace === null ? '' : ` in ${scope.name}`}`}
      onClose={() => openDraft.set(null)}
      onSubmit={() => void save()}
      actions={
        <>
          {!scope.daemon?.machine && (
            <Button className="hook-test" onClick={tryOut}>
              Test
            </Button>
          )}
          <Button onClick={() => discardDraft(saved)}>{isTypedIn ? 'Discard' : 'Cancel'}</Button>
          <Button type="submit" variant="primary">
            {gone
              ? 'Save as a new hook'
              : replaces && replaces.state !== 'approved'
                ? 'Approve and save'
                : 'Save'}
          </Button>
        </>
      }
    >
      <Field
        label="Event"
        help={runBy === 'aide' && 'AIDE runs this hook, and tells it nothing about the event.'}
      >
        {(control) => (
          <Select
            {...control}
            value={draft.event}
            options={eventsOf(scope.workspace).map((value) => ({
              value,
              label: EVENT_TITLES[value],
            }))}
            onChange={(event) => update({ event })}
          />
        )}
      </Field>
      <CommandField
        draft={draft}
        command={checked.command}
        error={tried || checked.needsShell ? checked.commandError : undefined}
        needsShell={checked.needsShell}
        variables={runBy === 'aide' ? [] : variablesOf(draft.event)}
        onChange={update}
      />
      {network && !agreedBefore && (
        <Banner severity={tried && !consent ? 'error' : 'warn'}>
          This looks like network use (<code>{network}</code>), which needs your consent.
          <label className="check">
            <input
              type="checkbox"
              checked={consent}
              onChange={(event) => setAgreedTo(event.target.checked ? command : undefined)}
            />
            Allow this command to use the network
          </label>
        </Banner>
      )}
      <div className="hook-options">
        <Field
          layout="row"
          label="Timeout"
          help="After this long, the hook and everything it started are stopped."
          error={checked.timeoutError}
        >
          {(control) => (
            <WithUnit unit="seconds">
              <input
                {...control}
                aria-label="Timeout, in seconds"
                inputMode="decimal"
                placeholder={String(HOOK_LIMITS.defaultTimeoutMs / 1000)}
                value={draft.seconds}
                onChange={(event) => update({ seconds: event.target.value })}
              />
            </WithUnit>
          )}
        </Field>
        <Field layout="row" label="Show its output" help="Each run adds a notification with what it printed.">
          {(control) => (
            <Switch
              {...control}
              checked={draft.show ?? false}
              onChange={(on) => update({ show: on || undefined })}
            />
          )}
        </Field>
      </div>
      <TestResult test={test} />
      {gone && <Banner severity="warn">This hook was changed or removed while you edited it.</Banner>}
      {failure && !gone && <Banner severity="error">{failure}</Banner>}
    </Dialog>
  );
}
