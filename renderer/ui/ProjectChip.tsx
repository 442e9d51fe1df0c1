import { GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';

interface ProjectChipProps {
  of: { project?: string; repository?: string; branch?: string; machine?: string };
  /** Where room is short, the usual branch goes without saying. */
  brief?: boolean;
}

export function ProjectChip({
  of: { project, repository, branch, machine },
  brief,
}: ProjectChipProps): ReactNode {
  // A linked worktree's project has its branch in it, and the chip shows that apart.
  const isWorktree = repository !== undefined && project === `${repository} (${branch})`;
  const name = [isWorktree ? repository : project, machine].filter(Boolean).join(' on ');
  if (!name) return null;
  const shownBranch = brief && (branch === 'main' || branch === 'master') ? undefined : branch;
  return (
    <span className="project-chip" title={branch ? `${name}, on the branch ${branch}` : name}>
      <span className="ellipsis">{name}</span>
      {shownBranch && (
        <>
          <GitBranch size={11} role="img" aria-label="branch" />
          <span className="project-branch ellipsis">{shownBranch}</span>
        </>
      )}
    </span>
  );
}
