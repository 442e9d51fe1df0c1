import { shell, type WebContents } from 'electron';

/** The page can go nowhere, ask for nothing, and reach no network. A web link in it opens in the browser. */
export function confine(contents: WebContents): void {
  contents.on('will-navigate', (event) => event.preventDefault());
  contents.on('will-attach-webview', (event) => event.preventDefault());
  contents.setWindowOpenHandler(({ url }) => {
    if (/^https?:\/\//.test(url)) void shell.openExternal(url);
    return { action: 'deny' };
  });

  const { session } = contents;
  // Chromium would fetch a dictionary.
  session.setSpellCheckerLanguages([]);
  session.setPermissionRequestHandler((_contents, _permission, answer) => answer(false));
  session.setPermissionCheckHandler(() => false);
  // Our own files are not even asked about, since each question would wait for this thread.
  session.webRequest.onBeforeRequest(
    { urls: ['<all_urls>'], excludeUrls: ['file:///*'] },
    ({ url }, answer) => answer({ cancel: !/^(file|devtools):/.test(url) }),
  );
}
