// The part of the OpenCode 2 plugin that runs in the terminal. It says which terminal a session is in, and answers forms.
import { COMMAND_NAME } from '../../../shared/identity';
import { fields, text, type Fields } from '../fields';
import { harmless, spoolPending } from '../plugin-outbox';
import { PluginSession } from '../plugin-session';
import { formRequest } from './requests';
import { agent } from './agent';

interface Context {
  ui: { router: { current(): { sessionID?: string } } };
  client: { session: { form: { reply(input: Fields): Promise<unknown> } } };
  data: {
    listen(listener: (event: { details: Fields }) => void): () => void;
    session: { get(id: string): Fields | undefined; status(id: string): 'idle' | 'running' };
  };
}

function setup({ ui, client, data }: Context): () => void {
  /** Those that have run while this terminal showed them. It hears the events of all. */
  const sessions = new Map<string, PluginSession>();

  const claim = (id: string): void => {
    const folder = text(fields(data.session.get(id)?.location).directory);
    // The service's process is the one whose death ends the session.
    const facts = { agent, session: id, folder, process: undefined };
    const session = sessions.get(id) ?? new PluginSession(facts);
    sessions.set(id, session);
    session.start();
  };

  const stop = data.listen(
    harmless(({ details: { type, data: given } }) => {
      const event = fields(fields(given).form ?? given);
      const sessionID = String(event.sessionID);
      const formID = String(event.id);
      const isShown = ui.router.current().sessionID === sessionID;
      const isClaim = type === 'session.execution.started' || type === 'form.created';
      if (isShown && isClaim && !data.session.get(sessionID)?.parentID) claim(sessionID);

      const session = sessions.get(sessionID);
      if (type === 'form.created') {
        const request = formRequest(event, (answer) =>
          client.session.form.reply({ sessionID, formID, answer }),
        );
        if (request.answerable) session?.ask(formID, request);
      }
      if (type === 'form.replied' || type === 'form.cancelled') session?.settle(formID, true);
    }),
  );

  return harmless(() => {
    stop();
    // One that still runs goes on in the service.
    for (const [id, session] of sessions) {
      if (data.session.status(id) === 'idle') session.end();
      else session.detach();
    }
    spoolPending();
  });
}

export default { id: `${COMMAND_NAME}.tui`, setup };
