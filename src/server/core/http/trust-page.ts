import { createHash } from 'node:crypto';
import type { FastifyReply } from 'fastify';
import { apiBase } from '@shared/core/api/route';
import { trustPaths } from '@shared/core/certificates';
import { languageNames, languages, type Language } from '@shared/core/i18n/languages';
import { translators } from '../translate';

const escaped = (text: string) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Only a browser that trusts the certificate gets an answer, and it need not read the page. */
const moveOn = `var to=document.getElementById('go');fetch(to.origin+'${apiBase}/health',{mode:'no-cors'}).then(function(){location.replace(to.href+location.hash)},function(){})`;
const moveOnHash = createHash('sha256').update(moveOn).digest('base64');
const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-${moveOnHash}'; connect-src https:; frame-ancestors 'none'`;

/** The fingerprint breaks after 48 characters, into the same two lines as in the desktop app. */
const style = `body{font:16px/1.6 system-ui,sans-serif;max-width:46em;margin:2em auto;padding:0 1em;color:#1f2329}
h1{font-size:1.5em}li{margin:.5em 0}a{color:#0958d9}nav a{margin-right:1em}
code{display:block;max-width:48.5ch;padding:.5em;background:#f2f3f5;word-break:break-all;font-size:14px}`;

interface Facts {
  language: Language;
  /** The encrypted address of what was asked for. */
  address: string;
  fingerprint: string;
  movesOn: boolean;
}

export function sendTrustPage(reply: FastifyReply, { language, address, fingerprint, movesOn }: Facts) {
  const t = translators[language];
  const others = languages.map((one) => `<a href="${trustPaths.page}?language=${one}">${languageNames[one]}</a>`);
  const systems = (['windows', 'android', 'apple'] as const).map((name) => `<li>${t(`network.page.${name}`)}</li>`);
  return reply
    .type('text/html; charset=utf-8')
    .headers({ 'content-security-policy': policy, 'cache-control': 'no-store' })
    .send(`<!doctype html><html lang="${language}"><meta name="viewport" content="width=device-width">
<title>${t('network.page.title')}</title><style>${style}</style><nav>${others.join('')}</nav>
<h1>${t('network.page.title')}</h1><p>${t('network.page.why')}</p><ol>
<li><a href="${trustPaths.certificate}">${t('network.page.download')}</a></li>
<li>${t('network.page.compare')}<code>${fingerprint}</code></li>
<li>${t('network.page.install')}<ul>${systems.join('')}</ul></li>
<li>${t('network.page.open')} <a id="go" href="${escaped(address)}">${escaped(address)}</a></li></ol>
<p>${t('network.page.tv')}</p>${movesOn ? `<script>${moveOn}</script>` : ''}</html>`);
}
