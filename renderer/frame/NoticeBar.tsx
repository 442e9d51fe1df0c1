import { X } from 'lucide-react';
import { useEffect, useState, type ReactNode } from 'react';
import { Button } from '../ui/Button';
import { IconButton } from '../ui/IconButton';
import { currentNotice, showNotice } from '../ui/notices';
import { SeverityIcon } from '../ui/SeverityIcon';
import { useStore } from '../ui/store';
import { useKeys } from '../ui/useKeys';
import { undoStack } from '../undo/stack';
import { undoLast } from '../undo/undo-last';

export function NoticeBar(): ReactNode {
  const notice = useStore(currentNotice);
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (!notice || held || notice.failed) return undefined;
    const timer = setTimeout(() => showNotice(null), notice.offersUndo ? 10_000 : 4_000);
    return () => clearTimeout(timer);
  }, [notice, held]);

  const undoable = useStore(undoStack);
  const undo = (): void => void undoLast();
  useKeys({ z: undo, 'Mod+z': undo });

  return (
    <div
      className="notices"
      aria-live="polite"
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
    >
      {notice && (
        <div className="notice floating" role={notice.failed ? 'alert' : undefined}>
          {notice.failed && <SeverityIcon severity="error" />}
          <span className="notice-text">{notice.text}</span>
          {notice.offersUndo && undoable.length > 0 && (
            <Button title={`Undo: ${undoable.at(-1)?.text} (Z)`} onClick={undo}>
              Undo
              {undoable.length > 1 && (
                <span className="count" aria-hidden>
                  {undoable.length}
                </span>
              )}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => showNotice(null)} />
        </div>
      )}
    </div>
  );
}
