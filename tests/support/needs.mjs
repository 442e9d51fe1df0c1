// Every reason for which a test may be skipped. In CI any other skip fails.
const POSIX = ['linux', 'darwin'];

/**
 * A test that needs one of these must run on its `systems`, and is skipped on the others. Where a need `isProbed`,
 * the test looks for itself whether another system meets it too.
 */
export const NEEDS = {
  sh: { systems: POSIX, reason: 'It needs a POSIX shell' },
  signals: { systems: POSIX, reason: 'Windows has no signals' },
  'unix-files': {
    systems: POSIX,
    reason: "It needs Unix's sockets, devices, modes, or removal of an open file",
  },
  proc: { systems: ['linux'], reason: "It needs Linux's /proc" },
  'linux-desktop': { systems: ['linux'], reason: 'It needs a Linux desktop' },
  'linux-tools': { systems: ['linux'], reason: "It drives Linux's tmux, script, setsid, strace or gcc" },
  windows: { systems: ['win32'], reason: 'It is about what only Windows does' },
  installed: { systems: ['linux'], isProbed: true, reason: 'The set-up installs its program only on Linux' },
  privilege: { systems: [], isProbed: true, reason: 'It needs root, or a namespace of its own, on Linux' },
};

const isAbsent = ({ systems, isProbed }) => !isProbed && !systems.includes(process.platform);

/** For vitest, where a test names its need as a tag. */
export const TAGS = Object.entries(NEEDS).map(([name, need]) => ({
  name,
  description: need.reason,
  ...(isAbsent(need) && { skip: true }),
}));

/** For Playwright: the arguments of `test.skip`. */
export const without = (name, isMissing = isAbsent(NEEDS[name])) => [isMissing, NEEDS[name].reason];
