/** After a name in the ignore list, this ignores the program only when it is given no arguments. */
export const ALONE = ' (alone)';

const words = (text: string): string[] => text.split(' ');

const editors = words('vi vim nvim view vimdiff nano pico emacs emacsclient hx helix kak micro sudoedit');
const pagers = words('less more most man info bat glow');
const variables = words('$EDITOR $VISUAL $PAGER');
const screens = words('top htop btop watch tig lazygit gitui k9s ranger yazi nnn mc ncdu fzf mutt neomutt');
const sessions = words('ssh mosh tmux screen zellij su fg gdb lldb ipython psql mysql mongosh redis-cli');
const agents = words('claude codex gemini cursor-agent opencode pi dsh copilot aider');
const replsAndShells = words(
  'python node deno irb ghci iex erl R julia lua sqlite3 sh bash zsh fish pwsh nu sudo',
);
const pagedOrEdited = [
  ...words('log diff show blame annotate reflog shortlog grep help difftool mergetool').map(
    (word) => `git ${word}`,
  ),
  ...['git add -p', 'git stash show', 'git stash list', 'gh pr diff', 'jj log', 'jj diff', 'jj show'],
  ...['journalctl', 'systemctl status', 'crontab -e', 'kubectl edit'],
];

/** Programs that the user sits in, so that their end is no news. */
export const DEFAULT_IGNORED_COMMANDS: string[] = [
  ...[editors, pagers, variables, screens, sessions, agents, pagedOrEdited].flat(),
  ...replsAndShells.map((name) => name + ALONE),
];
