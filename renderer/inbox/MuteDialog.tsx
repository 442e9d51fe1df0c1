import { useState, type ReactNode } from 'react';
import type { Notification } from '../../shared/notification';
import { coveringNames, mutedTaskName } from '../../shared/project-names';
import { SETTINGS, type Settings } from '../../shared/settings';
import { changeList } from '../settings/change-list';
import { act, useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { FormDialog } from '../ui/FormDialog';
import { offerUndo, type Step } from '../undo/stack';
import { SOURCE_NAMES } from './words';

const EXCEPT_WAITING = 'notifications.mute.exceptWaiting';

interface Mute {
  key: `notifications.mute.${'tasks' | 'projects' | 'sources'}`;
  entry: string;
  /** This says exactly what the mute silences. */
  what: string;
  /** The mute takes in agents' questions and approvals. */
  hasAgents?: boolean;
}

function mutesOf(notification: Notification, settings: Settings): Mute[] {
  const { label, project, source } = notification;
  const names = coveringNames(notification);
  const mutes: Mute[] = [];
  if (label && source === 'task') {
    const key = 'notifications.mute.tasks';
    for (const name of names)
      mutes.push({ key, entry: mutedTaskName(name, label), what: `${label} in ${name}` });
    if (!project || settings[key].includes(label))
      mutes.push({ key, entry: label, what: `${label} in every project` });
  }
  for (const name of names)
    mutes.push({
      key: 'notifications.mute.projects',
      entry: name,
      what: `everything in ${name}`,
      hasAgents: true,
    });
  const what = `every ${SOURCE_NAMES[source].toLowerCase()}`;
  return [
    ...mutes,
    { key: 'notifications.mute.sources', entry: source, what, hasAgents: source === 'agent' },
  ];
}

interface MuteDialogProps {
  notification: Notification;
  onClose: () => void;
}

export function MuteDialog(props: MuteDialogProps): ReactNode {
  const settings = useCall('getSettings', {}).data;
  return settings && <MuteForm {...props} settings={settings} />;
}

function MuteForm({ notification, settings, onClose }: MuteDialogProps & { settings: Settings }): ReactNode {
  const mutes = mutesOf(notification, settings);
  const before = mutes.map(({ key, entry }) => (settings[key] as string[]).includes(entry));
  const [wanted, setWanted] = useState(before);
  const [exceptWaiting, setExceptWaiting] = useState(settings[EXCEPT_WAITING]);
  const silencesAgents = mutes.some(({ hasAgents }, index) => hasAgents && wanted[index]);

  async function save(): Promise<void> {
    onClose();
    const done: string[] = [];
    const steps: Step[] = [];
    for (const [index, { key, entry, what }] of mutes.entries()) {
      if (wanted[index] === before[index]) continue;
      const [add, remove] = wanted[index] ? [[entry], []] : [[], [entry]];
      if (!(await changeList(key, { add, remove }))) return;
      done.push(`${wanted[index] ? 'Muted' : 'Unmuted'} ${what}`);
      steps.push({ kind: 'list', key, add: remove, remove: add });
    }
    if (exceptWaiting !== settings[EXCEPT_WAITING]) {
      await act('setSetting', { key: EXCEPT_WAITING, value: exceptWaiting });
      steps.push({ kind: 'setting', key: EXCEPT_WAITING, value: !exceptWaiting });
    }
    if (done.length > 0) offerUndo(done.join('. '), steps);
  }

  return (
    <FormDialog title="Mute" action="Save" onSubmit={save} onClose={onClose}>
      <p className="muted">What is muted is still listed in the inbox, but never interrupts you.</p>
      <div>
        {mutes.map(({ what }, index) => (
          <label key={index} className="check">
            <input
              type="checkbox"
              checked={wanted[index]}
              onChange={({ target }) => setWanted(wanted.with(index, target.checked))}
            />
            Mute {what}
          </label>
        ))}
      </div>
      {silencesAgents && (
        <Banner severity={exceptWaiting ? 'info' : 'warn'}>
          {exceptWaiting
            ? 'An agent that needs an answer still interrupts you, whatever is muted.'
            : 'This silences questions and approvals too, so an agent may wait without your knowing.'}
          <label className="check">
            <input
              type="checkbox"
              checked={exceptWaiting}
              onChange={({ target }) => setExceptWaiting(target.checked)}
            />
            {SETTINGS[EXCEPT_WAITING].label}
          </label>
        </Banner>
      )}
    </FormDialog>
  );
}
