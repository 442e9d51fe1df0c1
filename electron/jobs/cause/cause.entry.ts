// The process that searches output for the app. It ends when its channel closes.
import { z } from 'zod';
import { Search, searchOutput } from './search';
import { warmUp } from './warm-up';

const Request = z.strictObject({ id: z.int(), search: Search });

process.on('message', (message) => {
  const { id, search } = Request.parse(message);
  void searchOutput(search)
    .catch(() => undefined)
    .then((result) => process.send?.({ id, result }));
});
warmUp();
