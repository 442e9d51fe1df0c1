import { useState, type ReactNode } from 'react';
import type { Selection } from '../../shared/api/inbox';
import type { Notification } from '../../shared/notification';
import { markRead, remove, snooze, type AfterUndo } from './changes';
import { keepListed, withHistory } from './filter';
import { MuteDialog } from './MuteDialog';
import { SnoozeDialog } from './SnoozeDialog';
import type { Checked } from './useChecked';
import type { Cursor } from './useCursor';

/** These actions take in each row's history, and move the cursor off a row that goes. */
export interface Triage {
  markRead: (ids: string[], read: boolean) => void;
  remove: (ids: string[]) => void;
  /** A dialog asks until when. */
  snooze: (ids: string[]) => void;
  wake: (ids: string[]) => void;
  /** A dialog asks what to mute. */
  mute: (notification: Notification) => void;
}

/** The caller must render the second result, which holds the dialogs of the actions. */
export function useTriage(cursor: Cursor, checked: Checked): [Triage, ReactNode] {
  const [snoozing, setSnoozing] = useState<string[]>();
  const [muting, setMuting] = useState<Notification>();

  function takeAway(ids: string[], change: (selection: Selection, after: AfterUndo) => Promise<void>): void {
    checked.clear();
    void change(withHistory(ids), cursor.leave(new Set(ids)));
  }

  const triage: Triage = {
    markRead(ids, read) {
      if (ids.every((id) => checked.ids.has(id)) && ids.length === checked.ids.size) checked.clear();
      else ids.forEach(keepListed);
      // The newest is enough to make a row unread, and its history would only swell the count.
      void markRead(read ? withHistory(ids) : { ids }, read);
    },
    remove: (ids) => takeAway(ids, remove),
    snooze: setSnoozing,
    wake: (ids) => takeAway(ids, (selection, after) => snooze(selection, null, after)),
    mute: setMuting,
  };
  const dialogs = (
    <>
      {snoozing && (
        <SnoozeDialog
          onClose={() => setSnoozing(undefined)}
          onChoose={(until) => {
            setSnoozing(undefined);
            takeAway(snoozing, (selection, after) => snooze(selection, until, after));
          }}
        />
      )}
      {muting && <MuteDialog notification={muting} onClose={() => setMuting(undefined)} />}
    </>
  );
  return [triage, dialogs];
}
