// Asks the system who listens on a port of this machine. Nothing here rests on what the listener says.
import { readdir, readFile, readlink } from 'node:fs/promises';
import { uptime } from 'node:os';
import { z } from 'zod';
import { outputOf } from './output';
import { linuxPids, readStat } from './stat';
import { powerShellCommand } from './windows';

export interface ListeningProcess {
  pid: number;
  /** The path of its executable. */
  program: string;
  commandLine: string;
  ageMs: number;
}

/** Of another user's process the system tells at most the user's name. */
export type Listener = { isOurs: true; process?: ListeningProcess } | { isOurs: false; user?: string };

const LSOF = process.platform === 'darwin' ? '/usr/sbin/lsof' : 'lsof';
const LISTENING = '0A';
/** /proc counts in USER_HZ, which is 100 on every architecture that Node runs on. */
const MS_PER_TICK = 10;

/** `host` is a loopback address. A listener that cannot be identified counts as another user's. */
export async function listenerAt(
  host: string,
  port: number,
  platform: NodeJS.Platform = process.platform,
): Promise<Listener> {
  const find = platform === 'linux' ? fromProc : platform === 'win32' ? fromPowerShell : fromLsof;
  return (await find(host, port).catch(() => undefined)) ?? { isOurs: false };
}

/** Users can share a port on different addresses. A connection goes to the most exact of them. */
function receiver<Row extends { address: string }>(rows: Row[], host: string): Row | undefined {
  const order = host.includes(':') ? [host, '::', '*'] : [host, `::ffff:${host}`, '0.0.0.0', '*', '::'];
  return order.flatMap((wanted) => rows.filter(({ address }) => address === wanted))[0];
}

/** The TCP sockets whose own end has this port. */
async function socketsAt(
  port: number,
): Promise<{ address: string; state?: string; uid: string; inode: string }[]> {
  const tables = await Promise.all(
    ['tcp', 'tcp6'].map((name) => readFile(`/proc/net/${name}`, 'latin1').catch(() => '')),
  );
  return tables
    .join('')
    .split('\n')
    .flatMap((line) => {
      const [, local = '', , state, , , , uid = '', , inode = ''] = line.trim().split(/\s+/);
      const [hex = '', hexPort = ''] = local.split(':');
      return parseInt(hexPort, 16) === port ? [{ address: procAddress(hex), state, uid, inode }] : [];
    });
}

async function holdsSocket(pid: number, inodes: string[]): Promise<boolean> {
  const descriptors = await readdir(`/proc/${pid}/fd`).catch(() => []);
  const opened = await Promise.all(
    descriptors.map((fd) => readlink(`/proc/${pid}/fd/${fd}`).catch(() => '')),
  );
  return inodes.some((inode) => opened.includes(`socket:[${inode}]`));
}

/** Whether one of our own processes has a TCP connection from this port. */
export async function usesLocalPort(pid: number, port: number): Promise<boolean> {
  if (process.platform === 'linux')
    return holdsSocket(
      pid,
      (await socketsAt(port)).map(({ inode }) => inode),
    );
  const listed = await outputOf([LSOF, '-nP', '-a', '-p', String(pid), '-iTCP', '-Fn']).catch(() => '');
  return listed.includes(`:${port}->`);
}

async function fromProc(host: string, port: number): Promise<Listener | undefined> {
  const rows = (await socketsAt(port)).filter(({ state }) => state === LISTENING);
  const row = receiver(rows, host);
  if (!row) return undefined;
  if (Number(row.uid) === process.getuid?.()) return { isOurs: true, process: await holderOf(row.inode) };
  return { isOurs: false, user: await outputOf(['id', '-nu', row.uid]).catch(() => row.uid) };
}

/** /proc writes an address as little-endian words. Of IPv6, only those that loopback can reach are spelled out. */
function procAddress(hex: string): string {
  const bytes = Buffer.from(hex, 'hex').swap32();
  const dotted = bytes.subarray(-4).join('.');
  if (bytes.length === 4) return dotted;
  const number = BigInt(`0x${bytes.toString('hex')}`);
  if (number >> 32n === 0xffffn) return `::ffff:${dotted}`;
  return number === 0n ? '::' : number === 1n ? '::1' : hex;
}

async function holderOf(inode: string): Promise<ListeningProcess | undefined> {
  // A daemon is usually among the newest processes.
  for (const pid of linuxPids().reverse()) {
    if (!(await holdsSocket(pid, [inode]))) continue;
    const startTicks = readStat(pid)?.start;
    if (startTicks === undefined) return undefined;
    return {
      pid,
      program: (await readlink(`/proc/${pid}/exe`).catch(() => '')).replace(/ \(deleted\)$/, ''),
      commandLine: (await readFile(`/proc/${pid}/cmdline`, 'utf8')).replaceAll('\0', ' '),
      ageMs: uptime() * 1000 - startTicks * MS_PER_TICK,
    };
  }
  return undefined;
}

/** Unless it runs as root, lsof sees only our own processes. */
async function fromLsof(host: string, port: number): Promise<Listener | undefined> {
  const listed = await outputOf([LSOF, '-nP', `-iTCP:${port}`, '-sTCP:LISTEN', '-FpuLn']);
  const rows = listed.split(/^(?=p)/m).flatMap((block) => {
    const [pid = '', uid, user] = ['p', 'u', 'L'].map(
      (field) => new RegExp(`^${field}(.*)`, 'm').exec(block)?.[1],
    );
    return [...block.matchAll(/^n\[?(.*?)\]?:\d+$/gm)].map(([, address = '']) => ({
      address,
      pid,
      uid,
      user,
    }));
  });
  const row = receiver(rows, host);
  if (!row) return undefined;
  if (Number(row.uid) !== process.getuid?.()) return { isOurs: false, user: row.user ?? row.uid };
  const [program = '', commandLine = '', elapsed = ''] = await Promise.all(
    ['comm=', 'args=', 'etime='].map((column) => outputOf(['/bin/ps', '-ww', '-o', column, '-p', row.pid])),
  );
  // ps writes [[days-]hours:]minutes:seconds.
  const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed.split(/[-:]/).map(Number).reverse();
  const ageMs = (((days * 24 + hours) * 60 + minutes) * 60 + seconds) * 1000;
  return { isOurs: true, process: { pid: Number(row.pid), program, commandLine, ageMs } };
}

const WindowsRows = z.array(
  z.object({
    address: z.string(),
    isOurs: z.boolean(),
    user: z.string(),
    pid: z.int(),
    program: z.string(),
    commandLine: z.string(),
    ageMs: z.number(),
  }),
);

async function fromPowerShell(host: string, port: number): Promise<Listener | undefined> {
  const script = [
    '[Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)',
    '$me = [Security.Principal.WindowsIdentity]::GetCurrent().User.Value',
    `$rows = Get-NetTCPConnection -State Listen -LocalPort ${port} | ForEach-Object {`,
    "$p = Get-CimInstance Win32_Process -Filter ('ProcessId=' + $_.OwningProcess)",
    '@{ address = $_.LocalAddress; pid = $p.ProcessId; program = [string]$p.ExecutablePath',
    'commandLine = [string]$p.CommandLine; ageMs = ((Get-Date) - $p.CreationDate).TotalMilliseconds',
    'user = [string](Invoke-CimMethod -InputObject $p -MethodName GetOwner).User',
    'isOurs = (Invoke-CimMethod -InputObject $p -MethodName GetOwnerSid).Sid -eq $me } }',
    'ConvertTo-Json -InputObject @($rows)',
  ].join('; ');
  const printed = await outputOf(powerShellCommand(script));
  const row = receiver(WindowsRows.parse(JSON.parse(printed)), host);
  return (
    row && (row.isOurs ? { isOurs: true, process: row } : { isOurs: false, user: row.user || undefined })
  );
}
