import { ChevronDown, Plus, Webhook } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ShownScope } from '../../shared/api/hooks';
import { eventsOf } from '../../shared/hook';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { EmptyState } from '../ui/EmptyState';
import { Fold } from '../ui/Fold';
import { platform, shortPath } from '../ui/host';
import { Menu } from '../ui/Menu';
import { Page } from '../ui/Page';
import { useStore } from '../ui/store';
import type { SavedDraft } from './draft';
import { EVENT_TITLES } from './events';
import { HookDialog } from './HookDialog';
import { HookRow } from './HookRow';
import { OpenTaskRow } from './OpenTaskRow';
import { discardDraft, openDraft, savedDrafts, startEditing } from './saved-drafts';
import { ScopeBanners } from './ScopeBanners';
import { templatesFor } from './templates';
import { scopeKey } from './where';

interface ScopePageProps {
  scope: ShownScope;
  title: string;
  trustProblem: string | undefined;
}

export function ScopePage({ scope, title, trustProblem }: ScopePageProps): ReactNode {
  const { workspace, daemon, hooks, tasks } = scope;
  const editing = useStore(openDraft);
  const unsaved = useStore(savedDrafts).filter(
    (saved) => saved.scope === scopeKey(scope) && saved.id !== editing?.id,
  );
  const locked = scope.unreadable || daemon?.connected === false;
  const templates = templatesFor(workspace, platform).map(({ title, hook }) => ({
    label: title,
    onSelect: () => startEditing(scope, hook),
  }));

  return (
    <Page
      wide
      title={title}
      description={describe(scope)}
      actions={
        <>
          <Menu
            items={templates}
            trigger={
              <Button variant="quiet" disabled={locked}>
                Templates <ChevronDown size={14} aria-hidden />
              </Button>
            }
          />
          <Button
            icon={Plus}
            disabled={locked}
            onClick={() => startEditing(scope, { event: 'task.failed', command: [] })}
          >
            Add hook
          </Button>
        </>
      }
    >
      {trustProblem && <Banner severity="error">{trustProblem}</Banner>}
      <ScopeBanners scope={scope} />
      {unsaved.map((saved) => (
        <UnsavedHook key={saved.id} saved={saved} />
      ))}
      {eventsOf(workspace).map((event) => {
        const group = hooks.filter((hook) => hook.event === event);
        return (
          <Group key={event} title={EVENT_TITLES[event]}>
            {group.map((hook) => (
              <HookRow
                key={hook.ref}
                scope={scope}
                hook={hook}
                siblings={group.filter(({ runBy }) => runBy === hook.runBy)}
              />
            ))}
          </Group>
        );
      })}
      <Group title="When the folder is opened">
        {tasks.map((task) => (
          <OpenTaskRow key={task.id} scope={scope} task={task} />
        ))}
      </Group>
      {hooks.length + tasks.length === 0 && !locked && (
        <EmptyState
          icon={Webhook}
          title="No hooks yet"
          actions={
            <div className="hook-templates">
              {templates.map(({ label, onSelect }) => (
                <Button key={label} onClick={onSelect}>
                  {label}
                </Button>
              ))}
            </div>
          }
        >
          A hook runs a command of yours when something happens. Add one, or start from one of these.
        </EmptyState>
      )}
      {editing?.scope === scopeKey(scope) && <HookDialog key={editing.id} scope={scope} saved={editing} />}
    </Page>
  );
}

function describe({ workspace, daemon, file }: ShownScope): string {
  if (workspace === null) return `Your own hooks, kept in ${shortPath(file)}`;
  if (!daemon) return shortPath(file);
  const folder = daemon.machine ? `${workspace} on ${daemon.machine}` : shortPath(workspace);
  return daemon.kind === 'aide'
    ? `${folder}. A hook that is run by AIDE is told nothing about the event.`
    : `${folder}. Its hooks are run by aide-notify serve, once they are approved where that runs.`;
}

function Group({ title, children }: { title: string; children: ReactNode[] }): ReactNode {
  if (children.length === 0) return null;
  return (
    <Fold title={title} count={children.length} startsOpen>
      <ol>{children}</ol>
    </Fold>
  );
}

function UnsavedHook({ saved }: { saved: SavedDraft }): ReactNode {
  return (
    <Banner
      severity="info"
      actions={
        <>
          <Button variant="quiet" onClick={() => discardDraft(saved)}>
            Discard
          </Button>
          <Button onClick={() => openDraft.set(saved)}>Continue editing</Button>
        </>
      }
    >
      <div className="ellipsis">
        Not saved yet: <code>{saved.draft.line || EVENT_TITLES[saved.draft.event]}</code>
      </div>
    </Banner>
  );
}
