import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { readTextFile } from '../../platform/files/text-file';
import type { Integration } from '../../setup/integration';
import { each, TIMEOUT_SECONDS } from '../definition';
import { fields, type Fields } from '../fields';
import { hookIntegration } from '../setup/hook-agent';
import { agent } from './agent';
import { codexHome, HomeNotes } from './homes';

/** Codex allows an interrupt and a session's end no longer, and warns of a hook that asks for more. */
const SHORT_TIMEOUT_SECONDS = 3;

const hooks = hookIntegration(agent, {
  folder: codexHome,
  file: 'hooks.json',
  finishEvent: 'Stop',
  entries(linesFor) {
    const { report, reportIfWaiting } = linesFor('any');
    const running = (command: string, timeout = TIMEOUT_SECONDS): Fields => ({
      hooks: [{ type: 'command', command, timeout }],
    });
    return {
      PreToolUse: { matcher: 'request_user_input|request_user_input_async', ...running(report) },
      // It is never held: Codex shows its own prompt only once this hook has ended.
      ...each(['PermissionRequest', 'SessionStart', 'UserPromptSubmit', 'Stop'], running(report)),
      PostToolUse: running(reportIfWaiting),
      ...each(['Interrupt', 'SessionEnd'], running(report, SHORT_TIMEOUT_SECONDS)),
    };
  },
  next: 'Codex skips new hooks until you trust them: start it and enter /hooks.',
  upgrade:
    'Connect it again for quicker hooks that hear of more questions. Codex will ask you to trust them.',
  obstacle(home) {
    const file = path.join(home, 'config.toml');
    try {
      const features = fields(parseToml(readTextFile(file) ?? '').features);
      return (features.hooks ?? features.codex_hooks) === false
        ? `Hooks are off under [features] in ${file}: turn them on.`
        : undefined;
    } catch {
      // Codex says itself what is wrong with that file.
      return undefined;
    }
  },
});

export const integration: Integration = {
  ...hooks,
  connect(env) {
    const message = hooks.connect(env);
    new HomeNotes(env.stateHome, codexHome(env)).remember();
    return message;
  },
  remove(env) {
    const message = hooks.remove(env);
    new HomeNotes(env.stateHome, codexHome(env)).forget();
    return message;
  },
};
