import type { ReceivedRow } from '@shared/core/api/list';
import { codeClashes, type CodeKind } from '@shared/system/scan-codes';
import { ListPage } from '@renderer/kit/list/ListPage';
import { PageLink, type LinkedPage } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../../crib/links';

const users: LinkedPage = { path: '/system/user', permission: 'system:user:list' };
const machines: LinkedPage = { path: '/catalogue/machines', permission: 'cutter:machine:list' };

type Clash = ReceivedRow<typeof codeClashes.list>;

/** Where each code is changed. A tool's and an order's never are. */
const editors: Record<CodeKind, ((clash: Clash) => { to: LinkedPage; filters: Record<string, string> }) | null> = {
  badge: ({ code }) => ({ to: users, filters: { badge: code } }),
  signInName: ({ code }) => ({ to: users, filters: { userName: code } }),
  material: ({ code }) => ({ to: cribLinks.products, filters: { materialCode: code } }),
  machine: ({ code }) => ({ to: machines, filters: { code } }),
  slot: ({ name }) => ({ to: cribLinks.cabinets, filters: { name } }),
  tool: null,
  order: null,
};

export function CodeClashes() {
  const t = useT();
  return (
    <ListPage
      source={codeClashes.list}
      exportRoute={codeClashes.export}
      cells={{
        name(clash) {
          const editor = editors[clash.kind];
          return editor ? <PageLink {...editor(clash)}>{clash.name}</PageLink> : clash.name;
        },
      }}
      note={t('scanCode.note')}
      emptyHint={t('scanCode.empty')}
    />
  );
}
