// What we keep in the Windows registry, as arguments of reg.exe. packaging/installer.nsh names the same keys.
import { APP_NAME, FROM_NPM, INSTALLED, type Identity } from '../../../shared/identity';
import { isInArchive } from '../../platform/files/archive';
import { outputOf } from '../../platform/process/output';
import { systemProgram } from '../../platform/process/windows';
import { STATE_SWITCH } from './app-command';
import type { SetupEnv } from '../integration';
import { windowsWord } from '../../platform/quote';

export const RUN_KEY = 'HKCU\\Software\\Microsoft\\Windows\\CurrentVersion\\Run';

const senderKey = ({ appId }: Identity): string => `HKCU\\Software\\Classes\\AppUserModelId\\${appId}`;
const activatorKey = ({ activator }: Identity): string => `HKCU\\Software\\Classes\\CLSID\\${activator}`;

const isOwn = (activator: string): boolean =>
  [INSTALLED, FROM_NPM].some((own) => own.activator === activator.toUpperCase());

export function identityOf({ dist }: Pick<SetupEnv, 'dist'>): Identity {
  return isInArchive(dist) ? INSTALLED : FROM_NPM;
}

export function commandLine(command: string[]): string {
  return command.map(windowsWord).join(' ');
}

/** With no name, the key's default value. */
export function setValue(key: string, name: string | undefined, value: string): string[] {
  return ['add', key, ...(name ? ['/v', name] : ['/ve']), '/t', 'REG_SZ', '/d', value, '/f'];
}

/** `command` is what a click on a toast starts when the app is down. */
export function identityEdits(identity: Identity, icon: string, command: string[]): string[][] {
  return [
    setValue(senderKey(identity), 'DisplayName', APP_NAME),
    setValue(senderKey(identity), 'IconUri', icon),
    setValue(senderKey(identity), 'CustomActivator', identity.activator),
    setValue(`${activatorKey(identity)}\\LocalServer32`, undefined, commandLine(command)),
    // An activator that was borrowed from another project's shortcut is noted, since the next run has our own again.
    ...(isOwn(identity.activator) ? [] : [setValue(senderKey(identity), identity.activator, 'borrowed')]),
  ];
}

export function identityRemovals(identity: Identity): string[][] {
  return [senderKey(identity), activatorKey(identity)].map((key) => ['delete', key, '/f']);
}

/** The removal of each borrowed activator that still starts us. One that its project has taken back stays. */
export async function borrowedRemovals(identity: Identity, run = reg): Promise<string[][]> {
  const query = (key: string): Promise<string> => run(['query', key]).catch(() => '');
  const named = new Set((await query(senderKey(identity))).match(/\{[\dA-F-]{36}\}/gi));
  const removals: string[][] = [];
  for (const activator of [...named].filter((each) => !isOwn(each))) {
    const key = activatorKey({ ...identity, activator });
    if ((await query(`${key}\\LocalServer32`)).includes(`--${STATE_SWITCH}=`))
      removals.push(['delete', key, '/f']);
  }
  return removals;
}

function reg(args: string[]): Promise<string> {
  return outputOf([systemProgram('reg.exe'), ...args]);
}

export async function editRegistry(edit: string[]): Promise<void> {
  await reg(edit);
}

/** False too for a value that is not ASCII, which reg.exe prints in the console's code page. */
export async function hasValue(key: string, name: string, value: string): Promise<boolean> {
  const printed = await reg(['query', key, '/v', name]).catch(() => '');
  return /\sREG_SZ\s+(.*)/.exec(printed)?.[1] === value;
}

/** False if it was not there, which reg.exe reports as a failure. */
export function removeFromRegistry(removal: string[]): Promise<boolean> {
  return editRegistry(removal).then(
    () => true,
    () => false,
  );
}
