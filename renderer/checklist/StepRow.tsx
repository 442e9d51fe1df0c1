import { Check, CircleCheck, CircleDashed } from 'lucide-react';
import type { ReactNode } from 'react';
import { addProject } from '../tasks/place';
import { call } from '../ui/api';
import { Button } from '../ui/Button';
import { Outcome, useOutcome } from '../ui/Outcome';
import type { Navigate } from '../ui/view';
import { checklistUsed, type ChecklistState, type Step } from './useChecklist';

const WORDS: Record<Step, { title: string; help: ReactNode }> = {
  project: {
    title: 'Add a project',
    help: 'Run its scripts and tasks from the tray, and hear how they end.',
  },
  agent: {
    title: 'Connect a coding agent',
    help: 'Hear when it finishes, asks a question or needs approval.',
  },
  shell: { title: 'Connect your shell', help: 'Hear when a long command ends.' },
  command: {
    title: 'Install the command',
    help: (
      <>
        Wrap anything: <code>aide-notify run -- npm test</code>
      </>
    ),
  },
};

type StepRowProps = ChecklistState['steps'][number] & { navigate: Navigate };

export function StepRow({ step, done, integrations, navigate }: StepRowProps): ReactNode {
  const [outcome, report] = useOutcome();

  function connect(name: string): void {
    checklistUsed.set(true);
    void report(call('setIntegration', { name, connected: true }));
  }
  function add(): void {
    checklistUsed.set(true);
    void addProject();
  }

  return (
    <li>
      {done ? (
        <CircleCheck size={18} data-severity="success" role="img" aria-label="Done" />
      ) : (
        <CircleDashed size={18} className="muted" role="img" aria-label="To do" />
      )}
      <div className="grow">
        <h3>{WORDS[step].title}</h3>
        <Outcome of={outcome}>{WORDS[step].help}</Outcome>
      </div>
      <div className="cluster">
        {step === 'project' && (
          <Button
            variant={done ? 'default' : 'primary'}
            onClick={done ? () => navigate({ view: 'tasks' }) : add}
          >
            {done ? 'Choose a task' : 'Add project…'}
          </Button>
        )}
        {integrations.map(({ name, title, verified }) => (
          <Button
            key={name}
            icon={verified ? Check : undefined}
            variant={verified ? 'quiet' : 'default'}
            aria-label={`${step !== 'command' ? 'Connect' : verified ? 'Installed:' : 'Install'} ${title}`}
            aria-disabled={verified}
            onClick={() => verified || connect(name)}
          >
            {step !== 'command' ? title : verified ? 'Installed' : 'Install'}
          </Button>
        ))}
      </div>
    </li>
  );
}
