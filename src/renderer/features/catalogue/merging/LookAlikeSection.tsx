import { Flex, Typography } from 'antd';
import { likenesses, lookAlikes, merging } from '@shared/catalogue/merging';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { usePage } from '@renderer/kit/page-context';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { MergeDialog } from './MergeDialog';

/** In a product's drawer: its look-alikes, and the products that were merged into it. */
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
        <Flex vertical gap={8} component="section">
          <Typography.Text strong>{t('merge.title')}</Typography.Text>
          {alike.map((other) => (
            <Flex key={other.id} gap={8} align="center" justify="space-between">
              <span>
                <StatusTag choices={likenesses} value={other.likeness} /> {other.name}{' '}
                <span className="muted">{other.materialCode}</span>
              </span>
              <ActionButtons actions={[mergeAction(other.id)]} />
            </Flex>
          ))}
        </Flex>
      )}
      {merged.length > 0 && (
        <Flex vertical gap={8} component="section">
          <Typography.Text strong>{t('merge.mergedIn')}</Typography.Text>
          {merged.map((other) => (
            <div key={other.id}>
              {other.name} {other.materialCode}
              <div className="muted">
                {other.mergedAt} {other.actorName}
              </div>
            </div>
          ))}
        </Flex>
      )}
    </>
  );
}
