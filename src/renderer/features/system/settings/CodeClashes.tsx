import type { ReceivedRow } from '@shared/core/api/list';
import { codeClashes, type CodeKind } from '@shared/system/scan-codes';
import { ListPage } from '@renderer/kit/list/ListPage';
import { PageLink, type LinkTarget } from '@renderer/kit/PageLink';
import { useT } from '@renderer/state/i18n';

type Clash = ReceivedRow<typeof codeClashes.list>;

/** Where each code is changed. A tool's and an order's never are. */
const editors: Record<CodeKind, ((clash: Clash) => LinkTarget) | null> = {
  badge: ({ code }) => ({ to: 'users', filters: { badge: code } }),
  signInName: ({ code }) => ({ to: 'users', filters: { userName: code } }),
  material: ({ code }) => ({ to: 'products', filters: { materialCode: code } }),
  machine: ({ code }) => ({ to: 'machines', filters: { code } }),
  slot: ({ name }) => ({ to: 'cabinets', filters: { name } }),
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
