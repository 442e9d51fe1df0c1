import path from 'node:path';
import { COMMAND_NAME } from '../../../shared/identity';
import { readJsoncFile } from '../../platform/files/jsonc';
import { each, inHome, TIMEOUT_SECONDS } from '../definition';
import { fields, type Fields } from '../fields';
import { hookIntegration } from '../setup/hook-agent';
import { agent } from './agent';

const SETTINGS = 'settings.json';

export const integration = hookIntegration(agent, {
  folder: (env) => path.join(inHome(env, 'GEMINI_CLI_HOME'), '.gemini'),
  file: SETTINGS,
  finishEvent: 'AfterAgent',
  entries(linesFor) {
    const { report, reportIfWaiting } = linesFor('powershell');
    const running = (command: string): Fields => ({
      hooks: [{ name: COMMAND_NAME, type: 'command', command, timeout: TIMEOUT_SECONDS * 1000 }],
    });
    return {
      BeforeTool: { matcher: 'ask_user', ...running(report) },
      ...each(['SessionStart', 'Notification', 'BeforeAgent', 'AfterAgent', 'SessionEnd'], running(report)),
      AfterTool: running(reportIfWaiting),
    };
  },
  next: 'Restart the sessions that are open.',
  upgrade: 'Connect it again for quicker hooks that also list its new sessions.',
  obstacle(folder) {
    const file = path.join(folder, SETTINGS);
    const { enabled } = fields(fields(readJsoncFile(file)).hooksConfig);
    return enabled === false ? `hooksConfig.enabled is off in ${file}: turn it on.` : undefined;
  },
});
