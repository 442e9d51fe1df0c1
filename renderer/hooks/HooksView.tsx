import { Folder, Server, ShieldCheck, Webhook } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { ShownScope } from '../../shared/api/hooks';
import { distinctNames } from '../../shared/project-names';
import { useCall } from '../ui/api';
import { Banner } from '../ui/Banner';
import { Button } from '../ui/Button';
import { shortPath } from '../ui/host';
import { matchesWords } from '../ui/matches';
import { Page } from '../ui/Page';
import { SearchField } from '../ui/SearchField';
import { SeverityIcon } from '../ui/SeverityIcon';
import { SidebarLayout, type SidebarItem } from '../ui/Sidebar';
import { STOP_KEYS } from '../ui/stops';
import { useKeys } from '../ui/useKeys';
import { useWide } from '../ui/useWide';
import type { ViewProps } from '../ui/view';
import { ApprovalsDialog } from './ApprovalsDialog';
import './hooks.css';
import { openDraft, savedDrafts } from './saved-drafts';
import { ScopePage } from './ScopePage';
import { scopeKey } from './where';

/** Fewer projects than this are seen at a glance. */
const FILTER_FROM = 10;

const sizeOf = ({ hooks, tasks }: ShownScope): number => hooks.length + tasks.length;
const needsAttention = ({ hooks, tasks, problems }: ShownScope): boolean =>
  problems.length > 0 || [...hooks, ...tasks].some(({ state }) => state !== 'approved');

/** The view opens where the user left off, else at what needs them, else at the first scope with hooks. */
function firstToShow(scopes: ShownScope[]): ShownScope | undefined {
  const having = (key: string | undefined): ShownScope | undefined =>
    scopes.find((scope) => scopeKey(scope) === key);
  return (
    having(openDraft.get()?.scope) ??
    scopes.find(needsAttention) ??
    having(savedDrafts.get().at(-1)?.scope) ??
    scopes.find((scope) => sizeOf(scope) > 0) ??
    scopes[0]
  );
}

/** The user's own hooks come first, then the projects that have some. */
function sidebarItems(scopes: ShownScope[]): SidebarItem[] {
  const names = distinctNames(
    scopes.map(({ workspace, name, daemon }) => ({ path: workspace ?? '', project: name, daemon })),
  );
  const items = scopes.map((scope, index): SidebarItem => {
    const size = sizeOf(scope);
    const mark = needsAttention(scope) ? (
      <SeverityIcon severity="warn" size={14} />
    ) : (
      size > 0 && <span className="count">{size}</span>
    );
    if (scope.workspace === null) return { key: scopeKey(scope), title: 'All projects', icon: Webhook, mark };
    return {
      key: scopeKey(scope),
      title: names[index]!,
      icon: scope.daemon ? Server : Folder,
      group: mark ? 'Projects' : 'Without hooks',
      tooltip: shortPath(scope.workspace),
      mark,
    };
  });
  return items.sort((a, b) => (a.group ?? '').localeCompare(b.group ?? '') || a.title.localeCompare(b.title));
}

export function HooksView({ route }: ViewProps): ReactNode {
  const { data, error, reload } = useCall('listHooks', {}, ['hooks']);
  const [showsApprovals, setShowsApprovals] = useState(false);
  const [filter, setFilter] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const wide = useWide();
  useKeys({ ...STOP_KEYS, '/': () => field.current?.select() });

  // Each navigation chooses anew, and the choice then holds while hooks are approved or fixed.
  const [chosen, setChosen] = useState<{ key: string; route: unknown }>();
  const scopes = data?.scopes ?? [];
  const held = chosen?.route === route ? scopes.find((each) => scopeKey(each) === chosen.key) : undefined;
  const scope = held ?? firstToShow(scopes);
  if (scope && !held) setChosen({ key: scopeKey(scope), route });

  if (!data || !scope)
    return (
      error && (
        <Page title="Hooks">
          <Banner severity="error" actions={<Button onClick={reload}>Try again</Button>}>
            {error}
          </Banner>
        </Page>
      )
    );

  const all = sidebarItems(scopes);
  const items = all.filter(({ title }) => !wide || matchesWords(filter, title));
  return (
    <SidebarLayout
      label="Projects"
      items={items}
      current={scopeKey(scope)}
      onSelect={(key) => setChosen({ key, route })}
      header={
        wide &&
        scopes.length > FILTER_FROM && (
          <SearchField
            ref={field}
            label="Find a project"
            placeholder="Find a project"
            value={filter}
            onChange={setFilter}
            keys={{
              Enter: () => items[0] && setChosen({ key: items[0].key, route }),
            }}
          />
        )
      }
      footer={
        <Button variant="quiet" icon={ShieldCheck} onClick={() => setShowsApprovals(true)}>
          Approvals
        </Button>
      }
    >
      <ScopePage
        key={scopeKey(scope)}
        scope={scope}
        title={all.find(({ key }) => key === scopeKey(scope))!.title}
        trustProblem={data.trustProblem}
      />
      {showsApprovals && (
        <ApprovalsDialog approvals={data.approvals} onClose={() => setShowsApprovals(false)} />
      )}
    </SidebarLayout>
  );
}
