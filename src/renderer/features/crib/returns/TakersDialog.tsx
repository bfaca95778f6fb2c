import { Button, Table } from 'antd';
import { wrongItems, type Taker } from '@shared/crib/wrong-items';
import { useRead } from '@renderer/api/queries';
import { Dialog } from '@renderer/kit/Dialog';
import { Loaded } from '@renderer/kit/Loaded';
import { useClose } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

/** Who may be cutting with the wrong tool. */
export function TakersDialog({ slotId, slotName }: { slotId: number; slotName: string }) {
  const t = useT();
  const close = useClose();
  const query = useRead(wrongItems.takers, { id: slotId });
  const column = (key: keyof Taker) => ({ key, dataIndex: key, title: t.field('returns', key) });
  return (
    <Dialog
      title={t('returns.takersOf', { slot: slotName })}
      width={720}
      footer={<Button onClick={close}>{t('kit.closeSheet')}</Button>}
    >
      <div className="dialog-lead">{t('returns.takersHint')}</div>
      <Loaded query={query}>
        {(takers) => (
          <Table<Taker>
            size="small"
            rowKey="id"
            dataSource={takers}
            pagination={{ pageSize: 8, hideOnSinglePage: true, showSizeChanger: false }}
            locale={{ emptyText: t('returns.noTakers') }}
            columns={[
              column('holderName'),
              column('takenAt'),
              { ...column('machineName'), render: (name: string | null) => name ?? '-' },
              { ...column('quantity'), align: 'right' },
              { ...column('stillOut'), align: 'right' },
            ]}
          />
        )}
      </Loaded>
    </Dialog>
  );
}
