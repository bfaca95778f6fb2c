import { Flex } from 'antd';
import { likenesses, lookAlikes, merging } from '@shared/catalogue/merging';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { RecordLink, Signature } from '@renderer/kit/RecordLink';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { MergeDialog } from './MergeDialog';

/** On a product's page: its look-alikes, and the products that were merged into it. */
export function LookAlikeSection({ id }: { id: number }) {
  const t = useT();
  const { show } = usePage();
  const { alike = [], merged = [] } = useRead(lookAlikes.ofProduct, { id }, { quiet: true }).data ?? {};
  const mergeAction = (fromId: number) => ({
    label: t('action.merge'),
    permission: merging.merge.permission,
    run: () => show(<MergeDialog fromId={fromId} intoId={id} />),
  });
  return (
    <>
      {alike.length > 0 && (
        <Panel title={t('merge.title')}>
          <Flex vertical gap={8}>
            {alike.map((other) => (
              <Flex key={other.id} gap={8} align="center" justify="space-between">
                <span>
                  <StatusTag choices={likenesses} value={other.likeness} />{' '}
                  <RecordLink kind="product" id={other.id}>
                    {other.name}
                  </RecordLink>{' '}
                  <span className="muted">{other.materialCode}</span>
                </span>
                <ActionButtons actions={[mergeAction(other.id)]} />
              </Flex>
            ))}
          </Flex>
        </Panel>
      )}
      {merged.length > 0 && (
        <Panel title={t('merge.mergedIn')}>
          <Flex vertical gap={8}>
            {merged.map((other) => (
              <div key={other.id}>
                {other.name} {other.materialCode}
                <div className="muted">
                  {other.mergedAt} <Signature name={other.actorName} />
                </div>
              </div>
            ))}
          </Flex>
        </Panel>
      )}
    </>
  );
}
