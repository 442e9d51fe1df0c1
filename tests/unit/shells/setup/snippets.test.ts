import { rmSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { lastReportAt } from '../../../../electron/setup/last-report';
import { shellRecordReader } from '../../../../electron/shells/record';
import { DEFAULT_SETTINGS } from '../../../../shared/settings';
import { liveShell } from './live-shell';

const STRICT = {
  bash: 'set -u -o noclobber; shopt -s failglob',
  zsh: 'setopt nounset noclobber ksharrays warncreateglobal interactivecomments',
  fish: '',
  pwsh: 'Set-StrictMode -Version Latest',
};
const ALIAS = { bash: 'alias s=slow', zsh: 'alias s=slow', fish: 'alias s=slow', pwsh: 'Set-Alias s slow' };

const LINES = [
  ['slow private', ';1slow'],
  ['./slow', ';0slow'],
  ['./slow -C private --in=private run dev private', ';1slow run dev'],
  ['slow run private dev; slow private run', ';1slow run ;1slow'],
  ['s private', ';1slow'],
  ['echo private | slow', ';1echo |0slow'],
  ['slow && true private || false', ';0slow ;1true ;0false'],
  ['env -u private A=private nice -n 5 timeout 60 slow', ';0slow'],
  [`slow 'private; private' "private | private" 2>private`, ';1slow'],
  ['slow $(echo private; echo private) # private; private', ';1slow'],
  ['slow "$(echo "a&b;./private")" && true', ';1slow ;0true'],
];
const POSIX_LINES = [
  [String.raw`slow $'it\'s;./private'`, ';1slow'],
  ['slow "${none:-"a;b/private;"}"', ';1slow'],
];

describe.each(['bash', 'zsh', 'fish', 'pwsh'] as const)('%s', (shell) => {
  const isMissing = !which.sync(shell, { nothrow: true });

  test.skipIf(isMissing)(
    'records a long command once, by its programs alone, and follows the settings',
    { tags: ['linux-tools'] },
    async () => {
      const live = await liveShell(shell, `${ALIAS[shell]}\n${STRICT[shell]}\nLOAD\nLOAD`);

      const { status, records } = await live.run('env CODE=7 slow');
      expect(status).toBe(shell === 'pwsh' ? 1 : 7);
      expect(records).toHaveLength(1);
      expect(lastReportAt(shell, live.box.state)).toBeDefined();
      if (shell !== 'pwsh') expect(records[0].mode).toBe(0o600);
      const read = shellRecordReader(() => ({
        ...DEFAULT_SETTINGS,
        'notifications.commandCompletion': true,
        'notifications.commandCompletionThresholdMs': 100,
      }));
      expect(read(records[0].fields, { name: 'a', writtenAt: 1 })).toMatchObject([
        { program: 'slow', exitCode: 7, project: 'shop', origin: { TMUX_PANE: live.pane.id } },
      ]);

      for (const [line, programs] of [
        ...LINES,
        ...(shell === 'bash' || shell === 'zsh' ? POSIX_LINES : []),
      ]) {
        const { records } = await live.run(line);
        expect(
          records.map((record) => record.programs),
          line,
        ).toEqual([programs]);
        expect(records[0].text, line).not.toContain('private');
      }

      // Time at the prompt is no command.
      await delay(process.env.TEST_BASH ? 1_100 : 150);
      // Fish draws no new prompt for an empty line.
      if (shell === 'fish') await live.pane.press('Enter');
      else expect((await live.run('')).records).toEqual([]);

      live.threshold(600_000);
      expect(await live.programsOf('slow')).toBe('');
      live.threshold(0, false);
      expect(await live.programsOf('slow')).toBe('');
      live.threshold(0);
      expect(await live.programsOf('slow')).toBe(';0slow');

      rmSync(live.box.state, { recursive: true });
      expect(await live.run('slow')).toEqual({ status: 0, records: [] });
      const said = (await live.pane.text()).split('\n').filter((line) => !/^\[\d+:\d+\]|^\s*$/.test(line));
      expect(said).toEqual([]);
    },
  );
});

describe('what a shell had before', { tags: ['linux-tools'] }, () => {
  test('bash: a prompt hook still sees the status, and the next command the special parameters', async () => {
    const live = await liveShell(
      'bash',
      `PROMPT_COMMAND='echo "rc=$? last=$_ pipe=\${PIPESTATUS[*]}";'\nLOAD\nLOAD`,
    );
    expect((await live.run('env CODE=7 slow word')).records).toMatchObject([{ code: 7 }]);
    await live.pane.shows(/^rc=7 last=word /m);
    await live.run('false | slow');
    if (!process.env.TEST_BASH) await live.pane.shows(/^rc=0 .* pipe=1 0$/m);
    await live.run('[[ ab =~ (b) ]]; REPLY=kept; set -- one; slow word');
    await live.run('echo "<$_ $1 $REPLY ${BASH_REMATCH[1]}>"');
    await live.pane.shows(/^<word one kept b>$/m);
    await live.run('false | slow');
    await live.run('echo "<${PIPESTATUS[*]}>"; trap -p');
    await live.pane.shows(/^<1 0>$/m);
    if (!process.env.TEST_BASH) expect(await live.pane.text()).not.toContain('trap --');
    await live.run(live.load);
    expect(await live.programsOf('slow')).toBe(';0slow');
  });

  test('bash: history keeps its settings, and what it leaves out takes no earlier name', async () => {
    const live = await liveShell('bash', 'HISTCONTROL=ignoreboth\nLOAD');
    await live.run('echo earlier');
    expect(await live.programsOf(' slow private-8')).toBe(';1slow');
    expect(await live.programsOf(' slow; : private-8')).toMatch(/^;0slow$|^;1:$/);
    for (const time of ['first', 'again'])
      expect(await live.programsOf('slow | cat'), time).toBe(';0slow |0cat');
    await live.run('clear; history; echo "<$HISTCONTROL>"');
    await live.pane.shows(/^<ignoreboth>$/m);
    expect(await live.pane.text()).not.toMatch(/^ *\d+ .*private-8/m);
    await live.run('set +o history');
    expect(await live.programsOf('slow')).toBe(';0slow');
  });

  test('bash: a DEBUG trap that waits for its prompt hook still sees each typed command', async () => {
    const live = await liveShell(
      'bash',
      `trap '[[ -z $ready ]] || echo "typed: $BASH_COMMAND"; ready=' DEBUG
      trap 'echo trapped' ERR
      PROMPT_COMMAND='echo "rc=$?"; ready=1'\nLOAD`,
    );
    await live.run('true');
    expect((await live.run('env CODE=7 slow word')).records).toMatchObject([{ code: 7, programs: ';1slow' }]);
    await live.pane.shows(/^typed: env CODE=7 slow word\ntrapped\nrc=7$/m);
    await live.pane.shows(/^typed: true$/m);
  });

  test('bash: a hook that is added later does not make time at the prompt count', async () => {
    const live = await liveShell(
      'bash',
      'LOAD\nexport PROMPT_COMMAND="${PROMPT_COMMAND:+$PROMPT_COMMAND; }later=1"',
    );
    await live.run('true');
    live.threshold(1_000);
    await delay(process.env.TEST_BASH ? 2_100 : 1_100);
    expect(await live.programsOf('true')).toBe('');
    live.threshold(0);
    expect(await live.programsOf('slow <<END\nprivate\nls\nEND')).toBe(';0slow');
    await live.run('$BASH --norc -i <<<true');
    expect(await live.pane.text()).not.toMatch(/not found|error/);
  });

  test('zsh: other hooks and the special parameters are as they were', async () => {
    const live = await liveShell(
      'zsh',
      `mine() { echo "rc=$? pipe=$pipestatus"; }; precmd_functions+=(mine)\nLOAD`,
    );
    await live.run('true | env CODE=7 slow');
    await live.pane.shows(/^rc=7 pipe=0 7$/m);
    await live.run('slow word');
    await live.run('echo "<$_>"');
    await live.pane.shows(/^<word>$/m);
  });

  test('fish: the status of each part of a pipe is as it was', async () => {
    const live = await liveShell('fish');
    await live.run('false | slow');
    await live.run('echo "<$pipestatus>"');
    await live.pane.shows(/^<1 0>$/m);
  });
});
