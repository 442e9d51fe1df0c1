import type { ReactNode } from 'react';
import { platform } from './host';

export const DELETE_KEY = platform === 'darwin' ? '⌘+⌫' : 'Delete';

/** `keys` maps what is done to its keys, with a space between two. */
export function KeyList({ keys }: { keys: Record<string, string> }): ReactNode {
  return (
    <dl className="key-list">
      {Object.entries(keys).map(([does, names]) => (
        <div key={does}>
          <dt className="grow">{does}</dt>
          {names.split(' ').map((name) => (
            <dd key={name}>
              <kbd>{name}</kbd>
            </dd>
          ))}
        </div>
      ))}
    </dl>
  );
}
