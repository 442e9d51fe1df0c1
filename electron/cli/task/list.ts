import { listTasks } from '../../tasks/catalog';
import { printable, printJson, printLine, printNote } from '../print';
import { workspaceFolder } from '../workspace';

const MAX_COLUMN = 40;

export function printTasks({ workspace, json }: { workspace: string; json?: boolean }): void {
  const folder = workspaceFolder(workspace);
  const list = listTasks(folder);
  if (json) return printJson(list);

  const width = list.tasks.reduce(
    (widest, { label }) => Math.min(MAX_COLUMN, Math.max(widest, label.length)),
    0,
  );
  for (const { label, runnable, reason, detail = '' } of list.tasks) {
    printLine(printable(`${label.padEnd(width)}  ${runnable ? detail : `cannot run: ${reason}`}`).trimEnd());
  }
  for (const warning of list.warnings) printNote(printable(`warning: ${warning}`));
  if (list.tasks.length === 0) printNote(printable(`No tasks were found in ${folder}`));
}
