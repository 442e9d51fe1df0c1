import { statSync } from 'node:fs';
import { isListening } from '../../platform/files/claim';
import { socketPath } from '../../platform/files/socket-path';
import { listenForCalls, type Answer } from '../../transport/socket/server';

/** The app's control socket, which the daemon holds while no app runs on its machine. An app that starts takes it over. */
export class ControlSocket {
  private listening?: { identity: string | undefined; stop(): void };
  private turn = Promise.resolve(false);

  constructor(
    private readonly home: string,
    private readonly answer: Answer,
  ) {}

  /** Listens unless an app does. Resolves with whether the socket is ours. */
  claim(): Promise<boolean> {
    const attempt = async (): Promise<boolean> => {
      if (this.isOurs()) return true;
      if (await isListening(socketPath(this.home, 'app'))) return false;
      const stop = await listenForCalls(this.home, this.answer);
      this.listening = { identity: this.identity(), stop };
      return true;
    };
    return (this.turn = this.turn.then(attempt, attempt));
  }

  /** Closing a server removes the file at its path, even one that is now the app's. */
  release(): void {
    if (this.isOurs()) this.listening?.stop();
  }

  private isOurs(): boolean {
    return this.listening?.identity !== undefined && this.listening.identity === this.identity();
  }

  private identity(): string | undefined {
    const found = statSync(socketPath(this.home, 'app'), { throwIfNoEntry: false });
    return found && `${found.ino} ${found.mtimeMs}`;
  }
}
