import { Flex } from 'antd';
import type { ReactNode } from 'react';
import type { Received } from '@shared/core/api/route';
import type { dimensions } from '@shared/production/dimensions';
import type { SetUp } from '@shared/production/first-pieces';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { useT } from '@renderer/state/i18n';
import { useDimensionsAction } from './DimensionsDialog';

interface Props {
  about: Omit<SetUp, 'machineId'>;
  /** With it, the list of what to measure can be opened from here. */
  listed?: Received<typeof dimensions.ofStep>;
  children?: ReactNode;
}

/** What a check's form is about. */
export function CheckLead({ about, listed, children }: Props) {
  const t = useT();
  const editing = useDimensionsAction();
  const { orderCode, partName, drawingNumber, revision, operation, machineName } = about;
  const label = t(listed?.dimensions.length ? 'dimension.edit' : 'dimension.list');
  return (
    <Flex justify="space-between" align="center" gap={12}>
      <div>
        <strong>{`${partName} ${drawingNumber} ${revision} · ${operation}`}</strong>
        <div className="muted">{`${orderCode} · ${machineName}`}</div>
        {children}
      </div>
      {!!listed?.operationId && <ActionButtons actions={[{ ...editing(listed.partId, listed.operationId), label }]} />}
    </Flex>
  );
}
