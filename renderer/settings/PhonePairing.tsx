import { Copy, Smartphone } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { act, call, useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { copyText } from '../ui/copy';
import { Dialog } from '../ui/Dialog';
import { Field } from '../ui/Field';
import { IconButton } from '../ui/IconButton';
import { Outcome, useOutcome } from '../ui/Outcome';
import { QrCode } from './QrCode';

const PUBLIC_SERVER = 'https://ntfy.sh';

/** A topic's name is its only password on a public server, so it has 128 random bits. */
function unguessableTopic(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return `aide-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** ntfy's Android app subscribes by this link. */
function appLink(topicUrl: string): string {
  const { protocol, host, pathname } = new URL(topicUrl);
  return `ntfy://${host}${pathname}${protocol === 'http:' ? '?secure=false' : ''}`;
}

export function PhonePairing(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const topic = useCall('getSettings', {}, ['settings']).data?.['ntfy.publish'] ?? undefined;
  return (
    <div className="integration-note">
      <Button icon={Smartphone} variant={topic ? 'default' : 'primary'} onClick={() => setOpen(true)}>
        Pair a phone…
      </Button>
      {isOpen && <PairingDialog topic={topic} onClose={() => setOpen(false)} />}
    </div>
  );
}

function PairingDialog({ topic, onClose }: { topic: string | undefined; onClose: () => void }): ReactNode {
  const [makesNew, setMakesNew] = useState(topic === undefined);
  const [server, setServer] = useState(topic?.replace(/\/[^/]+\/?$/, '') ?? PUBLIC_SERVER);
  const [answers, setAnswers] = useState(false);

  const [outcome, report] = useOutcome();
  const test = (): void =>
    void report(call('testNtfy', { link: 'publish' }).then(() => ({ message: 'A test message was sent.' })));

  async function pair(): Promise<void> {
    const newTopic = (): string => `${server.trim().replace(/\/+$/, '')}/${unguessableTopic()}`;
    if (!(await act('setSetting', { key: 'ntfy.publish', value: newTopic() })).ok) return;
    await act('setSetting', { key: 'ntfy.answers', value: answers ? newTopic() : null });
    setMakesNew(false);
  }

  if (topic && !makesNew) {
    const { origin, pathname } = new URL(topic);
    const actions = (
      <>
        <Button onClick={() => setMakesNew(true)}>Make new topics…</Button>
        <Button onClick={test}>Send a test</Button>
        <Button type="submit" variant="primary">
          Done
        </Button>
      </>
    );
    return (
      <Dialog key="code" title="Pair a phone" actions={actions} onSubmit={onClose} onClose={onClose}>
        <p>
          Install the ntfy app, and scan this with the camera. On an iPhone, add the topic in the app by hand.
        </p>
        <QrCode text={appLink(topic)} />
        <div className="cluster">
          <pre className="code-block grow">{origin + pathname}</pre>
          <IconButton icon={Copy} label="Copy the topic" onClick={() => void copyText(origin + pathname)} />
        </div>
        <p className="muted">
          Keep it to yourself: whoever has it reads what your phone reads, buttons and all.
        </p>
        <Outcome of={outcome} />
      </Dialog>
    );
  }

  const actions = (
    <Button type="submit" variant="primary">
      {topic ? 'Replace the topics' : 'Make the topics'}
    </Button>
  );
  return (
    <Dialog key="form" title="Pair a phone" actions={actions} onSubmit={() => void pair()} onClose={onClose}>
      <Field
        label="ntfy server"
        help="The titles of your notifications go to this server. A title names the project and the task."
      >
        {(control) => (
          <input
            {...control}
            type="url"
            required
            value={server}
            onChange={({ target }) => setServer(target.value)}
          />
        )}
      </Field>
      <label className="check">
        <input type="checkbox" checked={answers} onChange={({ target }) => setAnswers(target.checked)} />
        Answer agents from the phone
      </label>
      <p className="muted">
        The text of each question and approval, such as a command, then goes to the server too. Whoever can
        read the topic can press Allow: that is anyone who learns its name, and whoever runs the server. For
        work that matters, use a server of your own.
      </p>
    </Dialog>
  );
}
