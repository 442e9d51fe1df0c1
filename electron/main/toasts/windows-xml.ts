import { OPEN, type NativeToast } from './backend';
import { escapeXml } from '../../../shared/markup';

/** Windows refuses a whole toast that has more. */
const MAX_ACTIONS = 5;

export interface Activation {
  key: string;
  action: string;
  isReply: boolean;
  /** The state directory of the app that drew it. Toasts of version 0.1 do not say. */
  scope?: string;
}

/**
 * Electron's own XML has no `launch`, so a click from the Notification Center would not say which toast it
 * was. Electron passes on the arguments of a button only if they have `type=action` or `type=reply`. With no
 * `appLogoOverride` image, Windows shows the icon that is registered for our AUMID.
 */
export function toastXml({ key, title, body, silent, buttons, reply }: NativeToast, scope: string): string {
  const activation = (type: string, action: string): string =>
    escapeXml(new URLSearchParams({ type, tag: key, do: action, scope }).toString());
  const button = (label: string, args: string, more = ''): string =>
    `<action content="${escapeXml(label)}" activationType="foreground" arguments="${args}"${more}/>`;
  const actions = [
    ...(reply ? [button('Send', activation('reply', reply.action), ' hint-inputId="reply"')] : []),
    ...buttons.map(({ action, label }) => button(label, activation('action', action))),
  ].slice(0, MAX_ACTIONS);
  const input = reply
    ? `<input id="reply" type="text" placeHolderContent="${escapeXml(reply.placeholder)}"/>`
    : '';
  return [
    `<toast launch="${activation('click', OPEN)}" activationType="foreground">`,
    '<visual><binding template="ToastGeneric">',
    ...[title, body].filter(Boolean).map((text) => `<text>${escapeXml(text)}</text>`),
    '</binding></visual>',
    actions.length > 0 ? `<actions>${input}${actions.join('')}</actions>` : '',
    silent ? '<audio silent="true"/>' : '',
    '</toast>',
  ].join('');
}

export function readActivation(activation: string): Activation | undefined {
  const fields = new URLSearchParams(activation);
  const key = fields.get('tag');
  if (!key) return undefined;
  return {
    key,
    action: fields.get('do') ?? OPEN,
    isReply: fields.get('type') === 'reply',
    scope: fields.get('scope') ?? undefined,
  };
}
