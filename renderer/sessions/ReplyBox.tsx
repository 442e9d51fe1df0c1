import { SendHorizontal } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { useCall } from '../ui/api';
import { Button } from '../ui/Button';
import { useDraft } from '../ui/useDraft';
import { useKeys } from '../ui/useKeys';
import { sendReply } from './send-reply';
import './sessions.css';

/** It shows only for a live session whose agent takes a message from the user. */
export function ReplyBox({ thread }: { thread: string }): ReactNode {
  const session = useCall('listSessions', {}, ['sessions', 'settings']).data?.find(
    (each) => each.thread === thread,
  );
  const [text, setText] = useDraft(`reply:${thread}`);
  const field = useRef<HTMLTextAreaElement>(null);
  useKeys({ r: session?.takesReply && (() => field.current?.focus()) });
  // What was typed stays in sight when the session stops taking it.
  if (!session?.takesReply && !text) return null;

  async function send(): Promise<void> {
    if (session && text.trim() && (await sendReply(session, text))) setText('');
  }
  return (
    <div className="reply-box">
      <textarea
        ref={field}
        rows={1}
        aria-label="Reply"
        placeholder={`Reply to ${session?.agent} (R)`}
        title="Enter sends, and Shift+Enter adds a line"
        value={text}
        onChange={({ target }) => setText(target.value)}
        onKeyDown={(event) => {
          if (event.key === 'Escape') event.currentTarget.blur();
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          void send();
        }}
      />
      <Button
        icon={SendHorizontal}
        disabled={!session?.takesReply || !text.trim()}
        onClick={() => void send()}
      >
        Send
      </Button>
    </div>
  );
}
