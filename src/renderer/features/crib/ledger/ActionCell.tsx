import { Flex } from 'antd';
import type { MovementRow } from '@shared/crib/movements';
import { toolActions } from '@shared/stock/tool-flow';
import { StatusTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { MovementLink } from './MovementLink';

/** A movement's action. A voided one and its reversal link to each other. */
export function ActionCell({ movement: { action, reversesId, voidedById } }: { movement: MovementRow }) {
  const t = useT();
  return (
    <Flex gap={6} align="center">
      <StatusTag choices={toolActions} value={action} />
      {voidedById !== null && <MovementLink id={voidedById}>{t('movement.voided')}</MovementLink>}
      {reversesId !== null && <MovementLink id={reversesId}>{t('movement.number', { id: reversesId })}</MovementLink>}
    </Flex>
  );
}
