// The process that searches output for the app. It ends when its channel closes.
import { CauseRequest } from './cause-process';
import { dropReadAhead, readAhead } from './read-ahead';
import { searchOutput } from './search';
import { warmUp } from './warm-up';

process.on('message', (message) => {
  const request = CauseRequest.parse(message);
  if ('readAhead' in request) return readAhead(request.readAhead);
  if ('drop' in request) return dropReadAhead(request.drop);
  void searchOutput(request.search)
    .catch(() => undefined)
    .then((result) => process.send?.({ id: request.id, result }));
});
warmUp();
