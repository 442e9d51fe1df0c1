import { messageOf } from '../../shared/errors';
import { CARRIED_VARIABLES, machineOf, type Machine } from '../../shared/machine';
import { callApp } from '../transport/socket/client';
import { asUsage, UsageError } from './exit';
import { agrees, typedLines } from './keyboard';
import { printable, printLine, printNote } from './print';

const UNHURRIED = { timeoutMs: 0 };

/** `isCommand` says that the words came after `--`. */
function typedMachine(words: string[], name: string | undefined, isCommand: boolean): Machine {
  // The option may also follow the host, since none of ssh, WSL and docker exec has one of that name.
  const at = isCommand ? -1 : words.indexOf('--name');
  if (at >= 0) return typedMachine(words.toSpliced(at, 2), words[at + 1], false);
  const [kind = '', ...rest] = words;
  const isKnown = kind === 'wsl' ? rest.length <= 1 : ['ssh', 'docker'].includes(kind) && rest.length > 0;
  if (isCommand ? name === undefined : !isKnown)
    throw new UsageError('expected "ssh HOST", "wsl [DISTRO]", "docker NAME" or "--name NAME -- COMMAND"');
  const machine = asUsage(() =>
    isCommand ? machineOf('command', words, name) : machineOf(kind, rest, name),
  );
  const variables = Object.fromEntries(CARRIED_VARIABLES.map((each) => [each, process.env[each]]));
  return { ...machine, folder: process.cwd(), variables };
}

export async function connect(
  words: string[],
  givenName: string | undefined,
  isCommand: boolean,
): Promise<void> {
  const machine = typedMachine(words, givenName, isCommand);
  await callApp('connectMachine', machine, UNHURRIED);
  printLine(`Connected to ${machine.name}. The command there is ~/.local/bin/aide-notify.`);
  await offerSetup(machine.name).catch((error) =>
    printNote(printable(`Its agents and shells were not set up: ${messageOf(error)}`)),
  );
}

async function offerSetup(name: string): Promise<void> {
  const integrations = await callApp('listMachineIntegrations', { name }, UNHURRIED);
  const offered = integrations.filter(
    ({ found, connected, kind }) => found && !connected && kind !== 'command',
  );
  for (const { title, name: integration } of offered) {
    const lines = typedLines();
    if (!lines)
      printNote(
        printable(
          `${title} is there. To hear from it, run there: ~/.local/bin/aide-notify setup ${integration}`,
        ),
      );
    else if (await agrees(lines, printable(`Set up ${title} on ${name}?`)))
      printLine(printable((await callApp('setUpMachine', { name, integration }, UNHURRIED)).message));
  }
}
