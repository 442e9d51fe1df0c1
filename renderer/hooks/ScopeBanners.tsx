import type { ReactNode } from 'react';
import type { ShownScope } from '../../shared/api/hooks';
import { plural } from '../../shared/text';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { approve } from './Trust';

/** The banners say what keeps a scope's hooks from running. */
export function ScopeBanners({ scope }: { scope: ShownScope }): ReactNode {
  const { daemon, problems, unreadable } = scope;
  const waiting = [...scope.hooks, ...scope.tasks].filter(({ state }) => state !== 'approved');
  // Network use is agreed to one command at a time.
  const plain = waiting.filter(({ state }) => state === 'needs approval');
  const approveAll = plain.length === waiting.length ? 'Approve all' : 'Approve all but network use';

  return (
    <>
      {daemon && !daemon.connected && (
        <Banner severity="warn">{daemon.name} is not connected. These are its hooks as last seen.</Banner>
      )}
      {problems.length > 0 && (
        <Banner severity={unreadable ? 'error' : 'warn'}>
          {unreadable
            ? 'The file cannot be read, so none of its hooks run. Fix it in your editor.'
            : `The file has ${plural(problems.length, 'problem')}. Its other hooks are not affected.`}
          <ul className="mono">
            {problems.map((problem, index) => (
              <li key={index}>{problem.replace(scope.file, 'hooks.json')}</li>
            ))}
          </ul>
        </Banner>
      )}
      {waiting.length > 0 && (
        <Banner
          severity="warn"
          actions={plain.length > 1 && <Button onClick={() => approve(scope, plain)}>{approveAll}</Button>}
        >
          {plural(waiting.length, 'command')} {waiting.length === 1 ? 'waits' : 'wait'} for your approval.
          Once approved, {waiting.length === 1 ? 'it runs' : 'they run'} as you.
        </Banner>
      )}
    </>
  );
}
