// Opens what the server has found, for the search box and for scans.
import { App } from 'antd';
import { useRef } from 'react';
import { useNavigate } from 'react-router-dom';
import { find, type FoundKind, type Hit } from '@shared/system/find';
import { call } from '../api/call';
import { ApiError } from '../api/error';
import { useCan } from '../state/account';
import { useT } from '../state/i18n';
import { beep } from './inputs/beep';
import { foundPagesOf, recordKinds } from './module';
import { addressOf, pagePermission, type LinkTarget } from './PageLink';

function targetOf(kind: FoundKind, hit: Hit): LinkTarget | undefined {
  const page = recordKinds().find((record) => record.kind === kind);
  return foundPagesOf(kind).one?.(hit) ?? (page && { to: page.to, filters: { id: hit.id } });
}

/** Each gives undefined where the user may not open the page. */
export function useFoundAddresses() {
  const can = useCan();
  const allowed = (target: LinkTarget | undefined) =>
    target && can(pagePermission(target.to)) ? addressOf(target.to, target.filters) : undefined;
  return {
    ofHit: (kind: FoundKind, hit: Hit) => allowed(targetOf(kind, hit)),
    ofAll: (kind: FoundKind, text: string) => allowed(foundPagesOf(kind).all?.(text)),
  };
}

/** Given what a code belongs to, it says whether it has used the scan itself. Of an unknown code, `kinds` is empty. */
type Keeper = (kinds: readonly FoundKind[]) => boolean;

/** Opens a scanned code's record, or says why not. No message repeats the code, which may be a badge's. */
export function useOpenScan() {
  const t = useT();
  const { message } = App.useApp();
  const navigate = useNavigate();
  const { ofHit } = useFoundAddresses();
  const latest = useRef(0);

  return async (text: string, keeps?: Keeper) => {
    const turn = (latest.current += 1);
    const answer = await call(find.scan, { text }).catch((error: unknown) => {
      // The request layer has shown it.
      if (!(error instanceof ApiError)) throw error;
    });
    if (!answer || turn !== latest.current || keeps?.(answer.kinds)) return;

    const { kinds, hit } = answer;
    const address = hit && kinds[0] && ofHit(kinds[0], hit);
    if (address) {
      message.destroy('scan');
      return navigate(address);
    }
    const problem = kinds.length === 0 ? 'unknown' : kinds.length > 1 ? 'ambiguous' : 'forbidden';
    const names = kinds.map((kind) => t(`find.kind.${kind}`)).join(t('common.separator'));
    beep('refusal');
    message.warning({ key: 'scan', content: t(`find.scan.${problem}`, { kinds: names }) });
  };
}
