// The far side of `connect`. Each step answers with one line, which links/stdio/far-process.ts reads.
import { writeSync } from 'node:fs';
import { AppError, messageOf, systemCode } from '../../shared/errors';
import { oneLine } from '../../shared/text';
import { bridge } from '../daemon/machine/bridge';
import { ensureDaemon, stopDaemon, type StartReport } from '../daemon/machine/lifecycle';
import { grant } from '../daemon/machine/places';
import { stderrLog } from '../daemon/stderr-log';
import { statePaths } from '../platform/files/paths';
import { withLoginPath } from '../platform/process/login-path';
import { takeTokens } from '../platform/tokens';
import { setupEnv, type SetupEnv } from '../setup/integration';
import { writeLauncher } from '../setup/launcher';
import { writeFarCommand } from '../setup/path-command';
import { EXIT, UsageError } from './exit';

const say = (word: string, text = ''): void => void writeSync(1, `\naide-notify> ${word} ${text}\n`);
const loadIntegrations = (): Promise<typeof import('../service/integrations/list')> =>
  import('../service/integrations/list');
const userEnv = async (): Promise<SetupEnv> => ({
  ...setupEnv(),
  variables: await withLoginPath(process.env),
});

function explain(error: unknown): string {
  const isFull = ['ENOSPC', 'EDQUOT'].includes(systemCode(error) ?? '');
  return oneLine(isFull ? `its disk is full (${messageOf(error)})` : messageOf(error));
}

async function runBridge(digest: string): Promise<void> {
  if (!/^[0-9a-f]{64}$/.test(digest)) throw new UsageError('expected the digest of a token');
  const env = setupEnv();
  writeFarCommand(env);
  writeLauncher(env);
  await ensureDaemon(env.stateHome, env.dist);
  grant(env.stateHome, digest);
  say('ready');
  await bridge(env.stateHome);
}

async function runDaemon(): Promise<void> {
  const ntfyToken = takeTokens().ntfy;
  const log = stderrLog();
  // The process that started us may have gone by now.
  const report = (started: StartReport): Promise<unknown> =>
    new Promise((resolve) => (process.send ? process.send(started, resolve) : resolve(null)));
  let quit = (): void => {};
  const quitting = new Promise<void>((resolve) => (quit = resolve));
  process.on('SIGTERM', quit).on('SIGHUP', () => {});
  const { startMachine } = await import('../daemon/machine/machine');
  const refresh = async (): Promise<void> =>
    (await import('../service/integrations/refresh')).refreshInstalled(setupEnv(), log);
  const onRestored = (): void => void refresh();
  const close = await startMachine({ dist: setupEnv().dist, ntfyToken, log, quit, onRestored }).catch(
    async (error: unknown) => {
      await report({ problem: explain(error) });
      process.exit(EXIT.failed);
    },
  );
  await report({});
  if (!close) return;
  await refresh();
  await quitting;
  await close();
}

async function setUp(name: string): Promise<string> {
  const { connect, integrationNamed } = await loadIntegrations();
  const settings = (await import('../settings/standalone')).openSettings(statePaths().settings);
  const { message, failure } = await connect(integrationNamed(name), await userEnv(), settings);
  if (failure) throw new AppError('UNAVAILABLE', `${message} ${failure}`);
  return message;
}

const STEPS: Record<string, (argument: string) => Promise<unknown>> = {
  bridge: runBridge,
  daemon: runDaemon,
  integrations: async () => (await loadIntegrations()).listIntegrations(await userEnv()),
  setup: setUp,
  stop: () => stopDaemon(statePaths().home),
};

export async function runRemote(step: string, argument: string): Promise<never> {
  try {
    const run = Object.hasOwn(STEPS, step) && STEPS[step];
    if (!run) throw new UsageError(`unknown step "${step}"`);
    const result = await run(argument);
    if (step !== 'bridge' && step !== 'daemon') say('result', JSON.stringify(result ?? null));
    process.exit(0);
  } catch (error) {
    say('failed', explain(error));
    process.exit(EXIT.failed);
  }
}
