// Which links a crawl must not follow, since some apps act on a GET. In doubt a link is left out, and listed. Pure.
import { unescape } from 'node:querystring';
import { hashRouteOf } from '../../project/paths.js';
import type { Link } from './addresses.js';

/** A file of another kind shows by its response. */
const DOWNLOAD =
  /\.(pdf|zip|t?gz|tar|bz2|xz|7z|rar|dmg|exe|msi|deb|rpm|apk|iso|csv|tsv|xlsx?|docx?|pptx?|od[tsp]|epub|ics|vcf|png|jpe?g|gif|webp|avif|svg|ico|mp[34]|mov|webm|wav|ogg|json|xml|rss|atom|txt)$/i;
const SIGN_OUT =
  /(?<![a-z])(log|sign)[-_ ]?(me )?o(ut|ff)(?![a-z])|(?<![a-z])(end[-_ ]?session|abmelden|ausloggen|d[eé]connexion|d[eé]connecter|cerrar[-_ ]sesi[oó]n|uitloggen|logga ut|wyloguj|disconnetti)|^(sair|esci|выйти|выход)$|ログアウト|退出|登出|로그아웃/i;

const anyOf = (words: string) => new RegExp(`^(${words.trim().split(/\s+/).join('|')})$`, 'u');
/** These are seldom anything but a command. The first few also run into their object, as in `deleteitem`. */
const DESTROYS = anyOf(`
  (do|bulk|mass)?(delete|remove|destroy)(?![dr]s?$)\\p{L}*  del(id)? rm erase purge wipe truncate discard revoke unsubscribe
  cancel deactivate uninstall terminate l(ö|oe)schen entfernen stornieren supprimer annuler eliminar? borrar excluir
  apagar cancelar verwijder(en)? usu[nń] sil radera удалить отменить .*(删除|刪除|削除|取消|삭제).*`);
/** These also name pages, such as a blog's archive, so they count only when the link says what to act on. */
const CHANGES = anyOf(`
  trash archive restore clear empty reset drop kill flush disable enable activate suspend ban (un)?block (un)?lock
  approve reject accept decline confirm (un)?publish toggle mark complete done close resolve refund void add (un)?like
  (up|down)?vote (un)?follow leave duplicate clone send resend pay buy increase decrease restart stop reboot shutdown pause resume impersonate`);
const OBJECT = anyOf('\\d+ [a-f\\d]{8,} all cart basket cache data database db history logs? trash');
/** A parameter that holds a command, and one that proves that a person meant it. */
const COMMAND = /^(action|act|do|op|cmd|task|mode|_?method)$/i;
const PROOF = /nonce|csrf|xsrf|sesskey/i;
const BIN = /trash|delete|destroy|confirm|🗑/iu;
/** With more words, a part of an address or a label is the title of an article. */
const MAX_WORDS = 4;
const STARTS_A_TITLE = anyOf('how why when what');
/** The number in such a parameter names no object. */
const PAGING = /^(page|per_?page|offset|limit)$/i;

const spaced = (text: string) => text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2');
const wordsOf = (text: string) =>
  spaced(text)
    .toLowerCase()
    .match(/[\p{L}\d]+/gu) ?? [];

const isBrief = (words: string[]) => words.length <= MAX_WORDS && !STARTS_A_TITLE.test(words[0] ?? '');

function changesData({ url, labels, marks = '' }: Link): boolean {
  const { pathname, search, hash } = new URL(url);
  const parameters = [search, hash.replace(/^[^?]*/, '')].flatMap((query) => [...new URLSearchParams(query)]);
  const route = unescape(pathname) + hashRouteOf(hash);
  const parts = [
    ...route.replace(/\.\w+$/, '').split('/'),
    ...parameters.filter(([name]) => !PAGING.test(name)).flat(),
  ].map(wordsOf);
  const inAddress = parts.filter(isBrief).flat();
  // A long label is a command if it starts with one.
  const inLabels = labels.map(wordsOf).flatMap((words) => (isBrief(words) ? words : words.slice(0, 1)));
  if ([...inAddress, ...inLabels].some((word) => DESTROYS.test(word))) return true;
  if (parameters.some(([name]) => PROOF.test(name))) return true;

  const commands = parameters.flatMap(([name, value]) => (COMMAND.test(name) ? wordsOf(value) : []));
  const isYear = (word: string) => /^(19|20)\d\d$/.test(word) && inAddress.includes('archive');
  const namesObject = inAddress.some((word) => OBJECT.test(word) && !CHANGES.test(word)) && !inAddress.some(isYear);
  const verbs = [
    ...commands,
    ...(namesObject ? [...inAddress, ...labels.map((label) => wordsOf(label)[0] ?? '')] : []),
  ];
  // Beside a text, a bin is the icon of a folder. Alone, it is a button.
  const isBin =
    BIN.test(marks + labels.filter((label) => !wordsOf(label).length).join()) && (namesObject || !inLabels.length);
  return isBin || verbs.some((word) => CHANGES.test(word));
}

export type Bar = 'is a download' | 'signs out' | 'may change data';

/** Why a link must not be followed, if it must not. */
export function barOf(link: Link): Bar | undefined {
  const { pathname, search, hash, username, password } = new URL(link.url);
  if (link.downloads || DOWNLOAD.test(pathname)) return 'is a download';
  if (username || password || [pathname + search + hash, ...link.labels].some((text) => SIGN_OUT.test(spaced(text))))
    return 'signs out';
  return link.acts || changesData(link) ? 'may change data' : undefined;
}
