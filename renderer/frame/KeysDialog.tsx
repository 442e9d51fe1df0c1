import type { ReactNode } from 'react';
import { Dialog } from '../ui/Dialog';
import { DELETE_KEY, KeyList } from '../ui/KeyList';
import { MOD } from '../ui/useKeys';
import { VIEW_NAMES } from './views';

const GROUPS: Record<string, Record<string, string>> = {
  Move: {
    'Next, previous': 'J K',
    'First, last': 'Home End',
    'Go to the cause': 'Enter',
    Search: '/',
    'Back out': 'Esc',
    'Previous, next project': '[ ]',
  },
  Anywhere: {
    'Run a task or command': `${MOD}+K`,
    'Change view': `${MOD}+1…${VIEW_NAMES.length}`,
    Undo: 'Z',
  },
  Filter: {
    'All, unread': 'Shift+A Shift+I',
    'Waiting, snoozed': 'Shift+W Shift+S',
    'Project, source, severity': 'Shift+F',
  },
  Act: {
    'Read or unread': 'U',
    'Mark all read': 'Shift+R',
    Snooze: 'S',
    Delete: DELETE_KEY,
    'Dismiss what waits': 'E',
    Mute: 'M',
    'Go to terminal': 'T',
  },
  Answer: {
    'Allow, deny': 'Y N',
    'Always allow': 'Shift+Y',
    'Choose an option': '1…9',
    'Send the answers': `${MOD}+Enter`,
    Reply: 'R',
  },
  Select: {
    'This one': 'X',
    'More below, above': 'Shift+J Shift+K',
    'All that are listed': `${MOD}+A`,
  },
  Output: {
    'Scroll it with the arrows': 'O',
    'Next, previous problem': 'N P',
    'Search it': `${MOD}+F`,
    'Wrap, follow': 'W F',
    'Only what is new': 'D',
    'Copy, save': `C ${MOD}+S`,
    'Run again': 'R',
  },
};

export function KeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <div className="key-groups" role="group" aria-label="Keys" tabIndex={0}>
        {Object.entries(GROUPS).map(([group, keys]) => (
          <div key={group}>
            <h3>{group}</h3>
            <KeyList keys={keys} />
          </div>
        ))}
      </div>
    </Dialog>
  );
}
