// What the daemon of a connected machine adds to our extension. It serves every folder of its user, and listens
// only on a private socket, which `connect` reaches through the stdio of ssh or its like.
//
//   GET  /api/ext/folders                       Folders
//   POST /api/ext/folders      FolderChange     {}
//   GET  /api/ext/jobs/{id}/file?file=NAME      Located
//   GET  /api/ext/holders                       Holders
//   GET  /api/ext/request?id=ID                 RequestDetails, or 404 if it is no longer held
//   POST /api/ext/answer       Decision         Sent
//   POST /api/ext/reply        SessionReply     Sent
//   POST /api/ext/pane         Pane             ShownIn
//   POST /api/ext/retire       Retirement       Retiring
//
// A frame on `holders` comes before the event that opens a held request. A frame on `marks` says that
// something was marked read there. The daemon only ever answers: it has no way to ask anything of the app.
import { z } from 'zod';
import { LIMITS } from '../limits';
import { Origin } from '../origin';
import { Answer, RequestId, Surface } from '../request';
import { TaskList } from '../task';

export const HOLDERS_CHANNEL = 'holders';
export const MARKS_CHANNEL = 'marks';

const Name = z.string().max(LIMITS.name);
const Path = z.string().min(1).max(LIMITS.path);

export const Folder = z.object({ ...TaskList.shape, path: Path, project: Name });
export type Folder = z.infer<typeof Folder>;
export const Folders = z.object({ folders: z.array(Folder).max(500) });
export const FolderChange = z.strictObject({ path: Path, listed: z.boolean() });
export type FolderChange = z.infer<typeof FolderChange>;
export const Located = z.object({ path: Path.startsWith('/').nullable() });

/** A tmux pane to select, by the variables of a process in it. */
export const Pane = z.strictObject({ pid: z.string().regex(/^\d{1,10}$/), TMUX: Path, TMUX_PANE: Name });
/** The terminal that is attached to that pane, if any is. */
export const ShownIn = z.object({ origin: Origin.optional() });

const SessionName = z.object({ agent: Name, session: Name });

/** The agents that wait on a connection: for the answer to a request, or for a message. */
export const Holders = z.object({
  requests: z.array(z.object({ id: RequestId, onlyWhileAway: z.boolean().optional() })),
  replies: z.array(SessionName),
});
export type Holders = z.infer<typeof Holders>;

/** Without `given`, the agent is let go with no decision, and its own prompt stands. */
export const Decision = z.strictObject({
  id: RequestId,
  given: z.strictObject({ answer: Answer, answeredBy: Surface }).optional(),
});
export type Decision = z.infer<typeof Decision>;

export const SessionReply = SessionName.extend({ text: z.string().min(1).max(LIMITS.body) });
/** False if the agent had stopped waiting. */
export const Sent = z.object({ sent: z.boolean() });

/** With `successor`, the folder of another bundle, the daemon ends only if nothing would be cut off. */
export const Retirement = z.strictObject({ successor: Path.optional() });
export const Retiring = z.object({ pid: z.int().nullable() });
