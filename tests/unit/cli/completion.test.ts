import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import which from 'which';
import { sandbox } from '../../support/agents';

const ASK = {
  bash: [
    '-c',
    'eval "$(aide-notify completion bash)"; COMP_LINE=$LINE COMP_POINT=${#LINE}; _aide_notify; printf "%s\\n" "${COMPREPLY[@]}"',
  ],
  // Completion needs a terminal, so zsh is given one of its own.
  zsh: [
    '-fc',
    `zmodload zsh/zpty; zpty z zsh -fi
     zpty -w z 'autoload compinit; compinit -uD; eval "$(aide-notify completion zsh)"; show() { print -r "<""<$BUFFER>"">"; exit }; zle -N show; bindkey "^T" show; print re""ady'
     zpty -r z out '*ready*'; zpty -wn z "$LINE"$'\\t\\C-T'; zpty -r z out '*<<*>>*'; print -r -- \${\${out##*<<}%%>>*}`,
  ],
  fish: ['-c', 'aide-notify completion fish | source; complete -C "$LINE"'],
  pwsh: [
    '-NoProfile',
    '-Command',
    'aide-notify completion pwsh | Out-String | Invoke-Expression; (TabExpansion2 $env:LINE $env:LINE.Length).CompletionMatches.CompletionText',
  ],
};

function project() {
  const box = sandbox();
  const tasks = ['lint $(id)', 'bell\u0007'].map((label) => ({ label, command: 'true' }));
  const cwd = box.workspace('web', { '.vscode/tasks.json': { version: '2.0.0', tasks } });
  return { box, cwd };
}

test('offers subcommands, options, their values, settings, agents and tasks', async () => {
  const { box, cwd } = project();
  const after = async (...words: string[]) => (await box.ok(['complete', '--', ...words])).split('\n');
  const [top, severities, keys, names, labels, inRun] = await Promise.all([
    after(),
    after('send', '--severity'),
    after('config', 'set'),
    after('setup'),
    after('task', 'stop', '--workspace', cwd),
    after('run', '--'),
  ]);
  expect(top).toEqual(expect.arrayContaining(['doctor', 'send', '--version']));
  expect(top).not.toContain('complete');
  expect(severities).toEqual(['info', 'warn', 'error', 'success']);
  expect(keys).toContain('app.startAtLogin');
  expect(names).toEqual(expect.arrayContaining(['claude', 'zsh', 'path', '--remove']));
  expect(labels).toEqual(['lint $(id)', '--workspace', '--help']);
  expect(inRun).toEqual(['']);
});

describe("a task's label is completed as text", { tags: ['sh'] }, () => {
  test.for([
    ['bash', 'lint\\ \\$\\(id\\)'],
    ['zsh', 'aide-notify task run lint\\ \\$\\(id\\)'],
    ['fish', 'lint $(id)'],
    ['pwsh', "'lint $(id)'"],
  ] as const)('in %s', { tags: ['installed'] }, async ([shell, completed], { skip }) => {
    skip(!which.sync(shell, { nothrow: true }));
    const { box, cwd } = project();
    await box.ok(['setup', 'path']);
    const PATH = [path.join(box.home, '.local', 'bin'), box.env.PATH].join(path.delimiter);
    const env = { ...box.env, PATH, LINE: 'aide-notify task run li' };
    expect(execFileSync(shell, ASK[shell], { cwd, env, encoding: 'utf8', timeout: 50_000 }).trim()).toBe(
      completed,
    );
  });
});
