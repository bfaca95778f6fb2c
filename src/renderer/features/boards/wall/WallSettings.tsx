import { Flex } from 'antd';
import { useId, useState } from 'react';
import { saveWallLayout, type WallData } from '@shared/boards/wall';
import { mostFigures, wallFigures, wallPanels } from '@shared/boards/wall-layout';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';
import { OrderedChoice } from './OrderedChoice';

interface Props {
  board: WallData;
  onOrgChange: (orgId: number) => void;
}

/** Chooses whose wall is shown, and edits what that organization's wall shows. */
export function WallSettings({ board, onOrgChange }: Props) {
  const t = useT();
  const id = useId();
  // The wall goes on refreshing. The version must stay the one that this edit began from.
  const [initial] = useState({ orgId: board.orgId, ...board.layout });
  return (
    <DialogForm
      route={saveWallLayout}
      title={t('wall.settings.title')}
      initial={initial}
      lead={
        <Flex vertical gap={8}>
          <Flex align="center" gap={12}>
            <label htmlFor={id}>{t('wall.field.orgId')}</label>
            <Picker
              id={id}
              from={lookups.orgs}
              allowClear={false}
              style={{ flex: 1 }}
              value={board.orgId}
              onChange={(chosen) => typeof chosen === 'number' && onOrgChange(chosen)}
            />
          </Flex>
          <span>{t('wall.settings.hint')}</span>
        </Flex>
      }
      fields={(field) => [
        field.custom(
          'figures',
          <OrderedChoice all={wallFigures} most={mostFigures} labelOf={(name) => t(`wall.figure.${name}`)} />,
          { hint: t('wall.settings.most', { most: mostFigures }), required: false },
        ),
        field.custom('panels', <OrderedChoice all={wallPanels} labelOf={(name) => t(`wall.panel.${name}`)} />),
      ]}
    />
  );
}
