import { Bot, Copy } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { LiveSession } from '../../shared/api/agents';
import type { KnownJob } from '../../shared/job';
import { pathBelow } from '../../shared/path-below';
import { act, useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { copyText } from '../ui/copy';
import { Dialog } from '../ui/Dialog';
import { useDraft } from '../ui/useDraft';
import { sendReply } from './send-reply';
import './sessions.css';

/** A task may run in a folder below the repository in which the agent works. */
function worksOn(job: KnownJob, { workspace, machine }: LiveSession): boolean {
  return machine === job.machine && pathBelow(workspace, job.workspace) !== undefined;
}

/** Gives a failure to an agent that works in its project, or else to the clipboard. */
export function SendToAgent({ job }: { job: KnownJob }): ReactNode {
  const [report, setReport] = useState<string>();
  const all = useCall('listSessions', {}, ['sessions', 'settings']).data ?? [];
  // A worktree can lie inside the main checkout, and its failures are not for the agents of that.
  const sessions = all.filter(
    (session) =>
      session.takesReply &&
      worksOn(job, session) &&
      (session.branch === job.branch || session.workspace === job.workspace),
  );

  async function withReport(onReport: (text: string) => unknown): Promise<void> {
    const reply = await act('failureReport', { jobId: job.id });
    if (reply.ok) onReport(reply.data.text);
  }
  return (
    <>
      {sessions.length > 0 ? (
        <Button icon={Bot} onClick={() => void withReport(setReport)}>
          Send to agent…
        </Button>
      ) : (
        <Button
          icon={Copy}
          title="The command, the cause and the lines around it"
          onClick={() => void withReport(copyText)}
        >
          Copy for agent
        </Button>
      )}
      {report !== undefined && (
        <SendDialog jobId={job.id} report={report} sessions={sessions} onClose={() => setReport(undefined)} />
      )}
    </>
  );
}

interface SendDialogProps {
  jobId: string;
  report: string;
  sessions: LiveSession[];
  onClose: () => void;
}

/** The message goes out as the user's own, so they see all of it first. */
function SendDialog({ jobId, report, sessions, onClose }: SendDialogProps): ReactNode {
  const [edited, setEdited] = useDraft(`report:${jobId}`);
  const [text, setText] = useState(edited || report);

  async function send(session: LiveSession): Promise<void> {
    if (!(await sendReply(session, text))) return;
    setEdited('');
    onClose();
  }
  const actions = (
    <>
      <Button onClick={() => void copyText(text)}>Copy</Button>
      {sessions.map((session) => (
        <Button
          key={session.thread}
          variant="primary"
          disabled={!text.trim()}
          onClick={() => void send(session)}
        >
          Send to {session.agent}
          {sessions.length > 1 && ` (${session.title ?? session.id.slice(0, 8)})`}
        </Button>
      ))}
    </>
  );
  return (
    <Dialog title="Send to agent" wide actions={actions} onClose={onClose}>
      <textarea
        className="mono failure-report"
        aria-label="Message"
        value={text}
        onChange={({ target }) => [setText, setEdited].forEach((set) => set(target.value))}
      />
    </Dialog>
  );
}
