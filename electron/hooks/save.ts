import { AppError } from '../../shared/errors';
import { CONSENT_REQUIRED, type Hook, type HookChange, type Scope } from '../../shared/hook';
import { networkUse } from '../../shared/hook-network';
import { prepareSave, type PreparedSave } from './file';
import { actionOf } from './identity';
import { changeTrust, consentFor, grantsFor, readTrust, trustFor, type Grant, type Trust } from './trust';

export function consentRequired(message: string): AppError {
  return new AppError('FORBIDDEN', message, { code: CONSENT_REQUIRED });
}

/** Throws if the hook looks like network use, and the user has agreed to that neither now nor before. */
export function demandConsent(home: string, scope: Scope, hook: Hook, consent = false): void {
  const use = !consent && useWithoutConsent(readTrust(home), scope, hook);
  if (use) throw consentRequired(`This command looks like network use ("${use}")`);
}

function useWithoutConsent(trust: Trust, scope: Scope, hook: Hook): string | undefined {
  return trust.has(consentFor(scope, hook).id) ? undefined : networkUse(hook.command);
}

/** A change made in our editor. It approves the hook that the user wrote, and no other in the file. */
export async function saveChange(
  home: string,
  scope: Scope,
  change: HookChange,
  consent?: boolean,
): Promise<void> {
  const save = prepareSave(home, scope, (text) => text.apply(change));
  if ('hook' in change) demandConsent(home, scope, change.hook, consent);
  await commit(home, scope, save, 'hook' in change ? grantsFor(scope, change.hook) : []);
}

/**
 * AIDE's PUT. A client that adds one hook sends back all the others, so only what is new, or what
 * it consents to by name, counts as approved.
 */
export async function saveAll(
  home: string,
  workspace: string,
  sent: { hook: Hook; consent: boolean }[],
): Promise<void> {
  const trust = readTrust(home);
  for (const [index, { hook, consent }] of sent.entries()) {
    if (consent || !useWithoutConsent(trust, workspace, hook)) continue;
    throw consentRequired(
      `hooks[${index}].command looks like a network command; set "network_consent": true after reviewing it`,
    );
  }
  const save = prepareSave(home, workspace, (text) => text.replaceAll(sent.map(({ hook }) => hook)));
  const known = new Set(save.before.map(actionOf));
  const give = sent.flatMap(({ hook, consent }) => [
    ...(consent || !known.has(actionOf(hook)) ? [trustFor(workspace, hook)] : []),
    ...(consent ? [consentFor(workspace, hook)] : []),
  ]);
  await commit(home, workspace, save, give);
}

async function commit(home: string, scope: Scope, save: PreparedSave, give: Grant[]): Promise<void> {
  const trust = readTrust(home);
  const added = give.filter(({ id }) => !trust.has(id));
  // Approval comes first, or whoever watches the file would announce that the hook waits.
  await changeTrust(home, { give: added });
  try {
    save.write();
  } catch (error) {
    await changeTrust(home, { revoke: added.map(({ id }) => id) });
    throw error;
  }
  const idsOf = (hooks: Hook[]): string[] =>
    hooks.flatMap((hook) => [trustFor(scope, hook).id, consentFor(scope, hook).id]);
  const needed = new Set(idsOf(save.after));
  await changeTrust(home, { revoke: idsOf(save.before).filter((id) => trust.has(id) && !needed.has(id)) });
}
