// What a session's address and User-Agent say, in words.
import type { Translate } from '@shared/core/i18n/messages';

/** Most browsers also claim to be the ones below them. */
const browsers = {
  WeCom: /wxwork\/(\d+)/,
  WeChat: /MicroMessenger\/(\d+)/,
  DingTalk: /DingTalk\/(\d+)/,
  Edge: /Edg(?:e|A|iOS)?\/(\d+)/,
  Opera: /OPR\/(\d+)/,
  Firefox: /(?:Firefox|FxiOS)\/(\d+)/,
  Chrome: /(?:Chrome|CriOS)\/(\d+)/,
  Safari: /Version\/(\d+).*Safari/,
};

const systems = {
  HarmonyOS: /HarmonyOS|OpenHarmony/,
  Android: /Android/,
  iOS: /iPhone|iPad/,
  Windows: /Windows/,
  macOS: /Macintosh/,
  ChromeOS: /CrOS/,
  Linux: /Linux/,
};

function browserOf(userAgent: string, t: Translate) {
  if (userAgent.includes('Electron/')) return t('online.desktopApp');
  for (const [name, pattern] of Object.entries(browsers)) {
    const version = pattern.exec(userAgent)?.[1];
    if (version) return `${name} ${version}`;
  }
  return t('online.otherProgram');
}

function placeOf(ip: string, t: Translate) {
  const address = ip.replace(/^::ffff:/, '');
  if (/^(127\.|::1$)/.test(address)) return t('online.place.server');
  if (/^(10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.|169\.254\.|f[cd]\w\w:|fe80:)/.test(address))
    return t('online.place.local');
  return address && t('online.place.outside');
}

export const describeDevice = (ip: string, userAgent: string, t: Translate) => ({
  loginLocation: placeOf(ip, t),
  browser: browserOf(userAgent, t),
  os: Object.entries(systems).find(([, pattern]) => pattern.test(userAgent))?.[0] ?? t('online.unknown'),
});
