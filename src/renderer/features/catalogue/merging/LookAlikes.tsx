import type { ReactNode } from 'react';
import { lookAlikes, merging } from '@shared/catalogue/merging';
import type { ReceivedRow } from '@shared/core/api/list';
import { useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { Views } from '@renderer/kit/Views';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { MergeDialog } from './MergeDialog';

type Pair = ReceivedRow<typeof lookAlikes.list>;

const product = (id: number, name: string, code: string) => (
  <div title={`${name} ${code}`}>
    <div className="look-alike-name">
      <RecordLink kind="product" id={id}>
        {name}
      </RecordLink>
    </div>
    <small className="muted">{code}</small>
  </div>
);

const day = (time: string | null) =>
  time ? <span title={time}>{time.slice(0, 10)}</span> : <span className="muted">-</span>;

/** The older one stays, unless only the newer has ever been used. */
function proposed({ firstId, secondId, ...use }: Pair) {
  const onlySecond = !use.firstStock && !use.firstTakenAt && (use.secondStock > 0 || !!use.secondTakenAt);
  return onlySecond ? { fromId: firstId, intoId: secondId } : { fromId: secondId, intoId: firstId };
}

function LookAlikes() {
  const t = useT();
  const { show } = usePage();
  return (
    <ListPage
      source={lookAlikes.list}
      exportRoute={lookAlikes.export}
      note={t('merge.note')}
      cells={{
        firstName: (pair) => product(pair.firstId, pair.firstName, pair.firstCode),
        secondName: (pair) => product(pair.secondId, pair.secondName, pair.secondCode),
        firstTakenAt: (pair) => day(pair.firstTakenAt),
        secondTakenAt: (pair) => day(pair.secondTakenAt),
      }}
      rowActions={(pair) => [
        {
          label: t('action.merge'),
          permission: merging.merge.permission,
          run: () => show(<MergeDialog {...proposed(pair)} />),
        },
        command(
          t('merge.notSame'),
          lookAlikes.dismiss,
          { firstId: pair.firstId, secondId: pair.secondId },
          { confirm: t('merge.notSameQuestion', { first: pair.firstCode, second: pair.secondCode }) },
        ),
      ]}
    />
  );
}

/** Gives the list of products a second view, while there are look-alikes and the user may merge them. */
export function WithLookAlikes({ children }: { children: ReactNode }) {
  const t = useT();
  const enabled = useCan()(lookAlikes.count);
  const total = useRead(lookAlikes.count, {}, { enabled, quiet: true }).data?.total ?? 0;
  const alike = { name: 'lookAlikes', label: `${t('merge.title')} (${total})`, content: <LookAlikes /> };
  return (
    <Views
      bareIfAlone
      views={[{ name: 'products', label: t('product.title'), content: children }, ...(total > 0 ? [alike] : [])]}
    />
  );
}
