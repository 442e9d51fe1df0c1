import type { IntegrationState } from '../../shared/api/setup';
import { useCall } from '../ui/api';
import { createStore, useStore } from '../ui/store';

export type Step = 'project' | IntegrationState['kind'];

export interface ChecklistState {
  /** A step that this machine has nothing for is left out. */
  steps: { step: Step; done: boolean; integrations: IntegrationState[] }[];
  doneCount: number;
}

/** The user has used the checklist in this window, so it stays for them to read what its last step said. */
export const checklistUsed = createStore(false);

/** The state is undefined while it is read, and once the checklist is done or dismissed. */
export function useChecklist(): ChecklistState | undefined {
  const wanted = useCall('getSettings', {}, ['settings']).data?.['window.checklist'] ? {} : null;
  const all = useCall('listIntegrations', wanted, ['integrations']).data;
  const projects = useCall('listWorkspaces', wanted, ['workspaces']).data;
  const used = useStore(checklistUsed);
  if (!all || !projects) return undefined;

  const connecting = (['agent', 'shell', 'command'] as const).map((step) => {
    const integrations = all.filter(({ kind, found, connected }) => kind === step && (found || connected));
    return { step, integrations, done: integrations.some(({ verified }) => verified) };
  });
  const steps = [
    { step: 'project' as const, done: projects.length > 0, integrations: [] },
    ...connecting.filter(({ integrations }) => integrations.length > 0),
  ];
  const doneCount = steps.filter(({ done }) => done).length;
  return doneCount < steps.length || used ? { steps, doneCount } : undefined;
}
