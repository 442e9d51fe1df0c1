import { ListChecks, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { APP_NAME } from '../../shared/identity';
import { showSettings } from '../settings/place';
import { act } from '../ui/api';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { IconButton } from '../ui/IconButton';
import { offerUndo } from '../undo/stack';
import type { Navigate } from '../ui/view';
import './checklist.css';
import { StepRow } from './StepRow';
import type { ChecklistState } from './useChecklist';

interface ChecklistProps {
  state: ChecklistState;
  navigate: Navigate;
}

async function dismiss(): Promise<void> {
  const key = 'window.checklist';
  if ((await act('setSetting', { key, value: false })).ok)
    offerUndo('Dismissed the setup checklist', [{ kind: 'setting', key, value: true }]);
}

const progressOf = ({ steps, doneCount }: ChecklistState): string => `${doneCount} of ${steps.length} done`;

/** The checklist fills a pane that has nothing else to show. */
export function ChecklistPane(props: ChecklistProps): ReactNode {
  return (
    <section className="checklist-pane" aria-label="Setup checklist">
      <div>
        <h2>Set up {APP_NAME}</h2>
        <p className="muted">Any one of these is enough to start. {progressOf(props.state)}.</p>
        <Steps {...props} />
        <div className="cluster">
          <Footer {...props} />
        </div>
      </div>
    </section>
  );
}

/** Once the pane is in use, the checklist shrinks to a line under the list. */
export function ChecklistBar(props: ChecklistProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <div className="checklist-bar">
      <button type="button" className="grow" onClick={() => setOpen(true)}>
        <ListChecks size={16} aria-hidden />
        Finish setting up <span className="count">{progressOf(props.state)}</span>
      </button>
      <IconButton icon={X} label="Dismiss the checklist" onClick={() => void dismiss()} />
      {open && (
        <Dialog
          wide
          title={`Set up ${APP_NAME}`}
          onClose={() => setOpen(false)}
          actions={<Footer {...props} />}
        >
          <Steps {...props} />
        </Dialog>
      )}
    </div>
  );
}

function Footer({ state, navigate }: ChecklistProps): ReactNode {
  const isDone = state.doneCount === state.steps.length;
  return (
    <>
      <Button variant="quiet" onClick={() => showSettings(navigate, 'agents')}>
        {state.steps.some(({ step }) => step === 'agent') ? 'Other agents…' : 'Connect an agent…'}
      </Button>
      <Button variant={isDone ? 'primary' : 'quiet'} onClick={() => void dismiss()}>
        {isDone ? 'Done' : 'Dismiss the checklist'}
      </Button>
    </>
  );
}

function Steps({ state, navigate }: ChecklistProps): ReactNode {
  return (
    <ol className="checklist">
      {state.steps.map((each) => (
        <StepRow key={each.step} {...each} navigate={navigate} />
      ))}
    </ol>
  );
}
