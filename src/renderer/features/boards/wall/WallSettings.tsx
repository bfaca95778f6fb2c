import { ArrowDownOutlined, ArrowUpOutlined } from '@ant-design/icons';
import { Button, Checkbox, Flex } from 'antd';
import { useId, useState } from 'react';
import { saveWallLayout, type WallData } from '@shared/boards/wall';
import { mostFigures, wallFigures, wallPanels } from '@shared/boards/wall-layout';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';

interface OrderedChoiceProps<Name extends string> {
  all: readonly Name[];
  labelOf: (name: Name) => string;
  most?: number;
  id?: string;
  value?: Name[];
  onChange?: (value: Name[]) => void;
}

/** Ticks some of a few things and puts them in order. The ticked ones come first. */
function OrderedChoice<Name extends string>({
  all,
  labelOf,
  most,
  id,
  value = [],
  onChange,
}: OrderedChoiceProps<Name>) {
  const t = useT();
  const without = (name: Name) => value.filter((other) => other !== name);
  const mover = (name: Name, to: number, way: 'up' | 'down') => (
    <Button
      type="text"
      size="small"
      icon={way === 'up' ? <ArrowUpOutlined aria-hidden /> : <ArrowDownOutlined aria-hidden />}
      aria-label={t(`wall.settings.${way}`, { name: labelOf(name) })}
      disabled={to < 0 || to >= value.length}
      onClick={() => onChange?.(without(name).toSpliced(to, 0, name))}
    />
  );
  return (
    <ul id={id} className="ordered-choice">
      {[...value, ...all.filter((name) => !value.includes(name))].map((name, index) => {
        const ticked = index < value.length;
        return (
          <li key={name}>
            <Checkbox
              checked={ticked}
              disabled={!ticked && value.length === most}
              onChange={() => onChange?.(ticked ? without(name) : [...value, name])}
            >
              {labelOf(name)}
            </Checkbox>
            {ticked && mover(name, index - 1, 'up')}
            {ticked && mover(name, index + 1, 'down')}
          </li>
        );
      })}
    </ul>
  );
}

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
