import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import which from 'which';
import {
  childrenCommand,
  systemProgram,
  taskkillCommand,
} from '../../../../electron/platform/process/windows';
import raise from '../../../../electron/terminals/desktop/raise.ps1?raw';
import { environmentFor } from '../../../../electron/platform/process/output';

test('taskkill is run by its absolute path, on the whole tree', () => {
  expect(systemProgram('taskkill.exe', { SystemRoot: 'D:\\Win' })).toBe('D:\\Win\\System32\\taskkill.exe');
  expect(taskkillCommand(12, false).slice(1)).toEqual(['/PID', '12', '/T']);
  expect(taskkillCommand(12, true).slice(1)).toEqual(['/PID', '12', '/T', '/F']);
});

test.skipIf(!which.sync('pwsh', { nothrow: true }))('a child of an earlier owner of the id is spared', () => {
  const standIn = `function Get-CimInstance($Class, $Filter) {
    if ($Filter -ne 'ParentProcessId=12') { throw $Filter }
    1, 3 | ForEach-Object { [pscustomobject]@{ ProcessId = $_; CreationDate = [DateTimeOffset]::FromUnixTimeSeconds($_).LocalDateTime } }
  }`;
  const [, ...args] = childrenCommand(12, 2_000);
  const query = args.pop();
  const env = { ...process.env, TZ: 'Asia/Tokyo' };
  expect(
    execFileSync('pwsh', [...args, `${standIn}; ${query}`], {
      encoding: 'utf8',
      env,
      windowsHide: true,
    }).trim(),
  ).toBe('3');
});

test("Windows PowerShell alone is spared PowerShell 7's modules", () => {
  const kept = [
    'C:\\Program Files\\WindowsPowerShell\\Modules',
    'C:\\Windows\\system32\\WindowsPowerShell\\v1.0\\Modules',
    'D:\\mine',
  ];
  const newer = [
    'C:\\Users\\me\\Documents\\PowerShell\\Modules',
    'c:\\program files\\powershell\\7\\Modules',
    'c:\\program files\\windowsapps\\microsoft.powershell_7.5.0.0_x64__8wekyb3d8bbwe\\Modules',
  ];
  const env = { PsModulePath: [...newer, ...kept].join(';') };
  for (const program of ['powershell', 'C:\\Windows\\PowerShell.exe'])
    expect(environmentFor(program, env)).toEqual({ PsModulePath: kept.join(';') });
  expect(environmentFor('pwsh.exe', env)).toEqual(env);
});

test.skipIf(!which.sync('pwsh', { nothrow: true }))(
  "a window is raised if its process is an ancestor, not a later owner of one's id",
  () => {
    const standIns = `function Get-CimInstance($Class, $Filter) {
    $id = [int]($Filter -replace '\\D')
    [pscustomobject]@{ ParentProcessId = $id - 1; CreationDate = $(if ($id -eq 1) { $parentStart } else { 5 }) }
  }
  function Get-Process($Id) { [pscustomobject]@{ Id = $Id; MainWindowHandle = [IntPtr][int]($Id -eq 1) } }
  function New-Object { [pscustomobject]@{} | Add-Member ScriptMethod AppActivate { "raised $args" } -PassThru }`;
    const script = `${standIns}; foreach ($parentStart in 4, 6) { & { ${raise} } }`;
    const args = ['-NoProfile', '-EncodedCommand', Buffer.from(script, 'utf16le').toString('base64')];
    const printed = execFileSync('pwsh', args, {
      encoding: 'utf8',
      windowsHide: true,
      env: { ...process.env, AIDE_NOTIFY_PID: '2' },
    });
    expect(printed.trim().split(/\r?\n/)).toEqual(['raised 1', 'False']);
  },
);
