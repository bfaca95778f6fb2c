import { SwapOutlined } from '@ant-design/icons';
import { Alert, App, Button, Flex, Table } from 'antd';
import { useState, type ReactNode } from 'react';
import { merging } from '@shared/catalogue/merging';
import { products } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { submit, useRead } from '@renderer/api/queries';
import { useRunner } from '@renderer/kit/actions/action';
import { Dialog } from '@renderer/kit/Dialog';
import { formatNumber } from '@renderer/kit/format';
import { Picker } from '@renderer/kit/inputs/Picker';
import { Cell } from '@renderer/kit/list/Cell';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

type Preview = Received<typeof merging.preview>;
type Side = Preview['from'];

const alwaysShown = ['productName', 'specification', 'brandName', 'materialCode'];

/** The two products side by side: what names them, their use, and the fields that differ. */
function Comparison({ preview: { from, into, adopted } }: { preview: Preview }) {
  const t = useT();
  const valueOf = (side: Side, key: string) => side[key as keyof Side];
  const both = (show: (side: Side) => ReactNode) => ({ from: show(from), into: show(into) });
  const fields = products.list.table.columns
    // Barcodes are added together, and counted among what moves.
    .filter(({ key }) => key !== 'barcodes')
    .filter(({ key }) => alwaysShown.includes(key) || valueOf(from, key) !== valueOf(into, key))
    .map((column) => {
      const cells = both((side) => <Cell column={column} value={valueOf(side, column.key)} />);
      const isAdopted = adopted.includes(
        column.key === 'supplierContact' ? 'supplierId' : (column.pick?.field ?? column.key),
      );
      return { label: t.field('product', column.key), ...cells, after: isAdopted ? <b>{cells.from}</b> : cells.into };
    });
  const latest = (from.lastTakenAt ?? '') > (into.lastTakenAt ?? '') ? from : into;
  const takenOn = ({ lastTakenAt }: Side) => lastTakenAt?.slice(0, 10) ?? '-';
  const rows = [
    ...fields,
    {
      label: t('merge.stock'),
      ...both(({ stock }) => formatNumber(stock)),
      after: <b>{formatNumber(from.stock + into.stock)}</b>,
    },
    { label: t('merge.lastTaken'), ...both(takenOn), after: takenOn(latest) },
  ];
  return (
    <Table
      size="small"
      bordered
      pagination={false}
      tableLayout="fixed"
      rowKey="label"
      dataSource={rows}
      columns={[
        { dataIndex: 'label', title: t('merge.compared'), width: 150, rowScope: 'row' },
        ...(['from', 'into', 'after'] as const).map((side) => ({ dataIndex: side, title: t(`merge.side.${side}`) })),
      ]}
    />
  );
}

function Outcome({ preview }: { preview: Preview }) {
  const t = useT();
  const { from, into, moves, obstacles } = preview;
  const moved = moves.map(({ kind, quantity }) => t(`merge.moved.${kind}`, { quantity: formatNumber(quantity) }));
  return (
    <Flex vertical gap={12}>
      {obstacles.map((obstacle) => (
        <Alert key={obstacle} type="error" showIcon title={obstacle} />
      ))}
      {preview.mayDiffer && <Alert type="warning" showIcon title={t('merge.mayDiffer')} />}
      <Comparison preview={preview} />
      <div>
        {moved.length > 0 ? t('merge.moves', { list: moved.join(t('common.separator')) }) : t('merge.nothingMoves')}
      </div>
      <div className="muted">{t('merge.afterwards', { from: from.materialCode, into: into.materialCode })}</div>
    </Flex>
  );
}

interface Props {
  fromId: number;
  /** Without it, the user chooses. */
  intoId?: number;
}

export function MergeDialog(first: Props) {
  const t = useT();
  const close = useClose();
  const { message } = App.useApp();
  const { busy, start } = useRunner();
  const [{ fromId, intoId }, setPair] = useState({ fromId: first.fromId, intoId: first.intoId ?? 0 });
  const [sent, setSent] = useState(false);
  const query = useRead(merging.preview, { fromId, intoId }, { enabled: intoId > 0 && !sent, quiet: true });
  const preview = query.data;

  async function merge({ from, into }: Preview) {
    // Once they are one, there is no preview to refresh.
    setSent(true);
    try {
      await submit(merging.merge, { fromId, intoId, fromVersion: from.version, intoVersion: into.version });
    } catch (error) {
      setSent(false);
      void query.refetch();
      throw error;
    }
    message.success(t('merge.done', { from: from.materialCode, into: into.materialCode }));
    close();
  }

  return (
    <Dialog
      title={t('merge.dialogTitle')}
      width={820}
      okText={t('action.merge')}
      confirmLoading={busy}
      okButtonProps={{ danger: true, disabled: !preview || preview.obstacles.length > 0 }}
      onOk={() => preview && start({ label: t('action.merge'), run: () => merge(preview) })}
    >
      <Flex vertical gap={12}>
        <Flex gap={8} align="center">
          <span>{t('merge.field.intoId')}</span>
          <Picker
            from={products.options}
            aria-label={t('merge.field.intoId')}
            placeholder={t('merge.choose')}
            allowClear={false}
            style={{ flex: 1, minWidth: 0 }}
            value={intoId || null}
            onChange={(id) => setPair({ fromId, intoId: Number(id) })}
          />
          <Button
            icon={<SwapOutlined aria-hidden />}
            disabled={!intoId}
            onClick={() => setPair({ fromId: intoId, intoId: fromId })}
          >
            {t('merge.swap')}
          </Button>
        </Flex>
        {intoId > 0 && <Loaded query={query}>{(loaded) => <Outcome preview={loaded} />}</Loaded>}
      </Flex>
    </Dialog>
  );
}
