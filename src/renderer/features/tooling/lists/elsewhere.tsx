// How parts, jobs and products lead to tool lists.
import { ToolOutlined } from '@ant-design/icons';
import { Alert, Button } from 'antd';
import { tName } from '@shared/tooling/t-numbers';
import { setupSheets, toolLines, toolLists } from '@shared/tooling/tool-lists';
import { useRead } from '@renderer/api/queries';
import type { OfProduct } from '@renderer/features/catalogue/product/ProductPage';
import type { Extensions } from '@renderer/kit/module';
import { usePage } from '@renderer/kit/page-context';
import { RecordList } from '@renderer/kit/record/RecordList';
import { useCan } from '@renderer/state/account';
import { translate, useT } from '@renderer/state/i18n';
import { ListEditor } from './ListEditor';
import { SetupSheetDialog, withTools } from './SetupSheet';
import './lists.css';

function useListedParts(enabled = true) {
  const can = useCan();
  return useRead(toolLists.listedParts, {}, { quiet: true, enabled: enabled && can(toolLists.listedParts) }).data?.ids;
}

function PartList({ id }: { id: number }) {
  return useCan()(toolLists.save) ? <ListEditor partId={id} /> : <SetupSheetDialog of="part" id={id} />;
}

export function PartMark({ id }: { id: number }) {
  const t = useT();
  const { show } = usePage();
  if (!useListedParts()?.includes(id)) return null;
  const label = t('toolList.has');
  return (
    <button
      type="button"
      className="tool-mark"
      title={label}
      aria-label={label}
      onClick={() => show(<PartList id={id} />)}
    >
      <ToolOutlined aria-hidden />
    </button>
  );
}

export const partActions: Extensions['partActions'] = (id, show) => [
  { label: translate('toolList.one'), permission: toolLists.get, run: () => show(<PartList id={id} />) },
];

export const ListsAtStake: Extensions['partFormNotes'] = ({ id, keptIds, revising }) => {
  const t = useT();
  const { lines = [] } = useRead(toolLists.get, { id }, { quiet: true }).data ?? {};
  const concerned = lines.filter(({ operationId }) => keptIds.includes(operationId) === revising);
  const operations = [...new Set(concerned.map(({ operationName }) => operationName))].join(t('common.separator'));
  if (concerned.length === 0) return null;
  const title = t(revising ? 'toolList.copiedToRevision' : 'toolList.lostWithOperation', {
    operations,
    total: concerned.length,
  });
  return <Alert className="tool-stake" type={revising ? 'info' : 'warning'} showIcon title={title} />;
};

/** A factory that keeps no lists sees nothing of them here. */
export const JobTools: Extensions['jobPapers'] = ({ orderId, stepId }) => {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const sheet = useRead(setupSheets.ofOrder, { id: orderId }, { quiet: true, enabled: can(setupSheets.ofOrder) }).data;
  const mayEdit = !stepId && can(toolLists.save);
  const keepsLists = !!useListedParts(mayEdit)?.length;
  if (!sheet) return null;
  const total = withTools(sheet).flatMap(({ id, lines }) => (!stepId || id === stepId ? lines : [])).length;
  if (total === 0 && !(mayEdit && keepsLists)) return null;
  return (
    <div className="tool-buttons">
      {total > 0 && (
        <Button
          icon={<ToolOutlined aria-hidden />}
          onClick={() => show(<SetupSheetDialog of="order" id={orderId} stepId={stepId} />)}
        >
          {t('toolList.ofJob', { total })}
        </Button>
      )}
      {mayEdit && (
        <Button type="link" onClick={() => show(<ListEditor partId={sheet.part.id} />)}>
          {t(total > 0 ? 'toolList.edit' : 'toolList.start')}
        </Button>
      )}
    </div>
  );
};

export function ProductLists({ productId }: OfProduct) {
  const t = useT();
  const { show } = usePage();
  return (
    <RecordList
      title={t('toolList.usedIn')}
      source={toolLines.list}
      filters={{ productId }}
      all={{ to: 'toolLists' }}
      columns={['partName', 'operationName', 'tNumber', 'piecesPerEdge']}
      cells={{
        partName: ({ partId, partName, drawingNumber, revision }) => (
          <button type="button" className="tool-mark" onClick={() => show(<PartList id={partId} />)}>
            {`${partName} ${drawingNumber} ${revision}`}
          </button>
        ),
        tNumber: ({ tNumber }) => tName(tNumber),
      }}
    />
  );
}
