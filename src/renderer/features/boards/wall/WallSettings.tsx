import { ArrowDownOutlined, ArrowUpOutlined } from '@ant-design/icons';
import { Button, Checkbox, Flex, Select } from 'antd';
import { useId, useState, type ReactNode } from 'react';
import { saveWallLayout, type WallData } from '@shared/boards/wall';
import { mostFigures, wallFigures, wallPanels } from '@shared/boards/wall-layout';
import { standardSeconds, wallScenes, wallStyles, type WallDisplay } from '@shared/boards/wall-scenes';
import { lookups } from '@shared/system/lookups';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';

interface OrderedChoiceProps<Name extends string> {
  all: readonly Name[];
  labelOf: (name: Name) => string;
  most?: number;
  /** Beside a ticked one. */
  detailOf?: (name: Name) => ReactNode;
  id?: string;
  value?: Name[];
  onChange?: (value: Name[]) => void;
}

/** Ticks some of a few things and puts them in order. The ticked ones come first. */
function OrderedChoice<Name extends string>({
  all,
  labelOf,
  most,
  detailOf,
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
            {ticked && detailOf?.(name)}
            {ticked && mover(name, index - 1, 'up')}
            {ticked && mover(name, index + 1, 'down')}
          </li>
        );
      })}
    </ul>
  );
}

type Scenes = WallDisplay['scenes'];

const usualSeconds = [5, 10, 15, 20, 30, 45, 60, 120, 300];

function SceneChoice({
  id,
  value = [],
  onChange,
}: {
  id?: string;
  value?: Scenes;
  onChange?: (value: Scenes) => void;
}) {
  const t = useT();
  const secondsOf = (name: Scenes[number]['name']) =>
    value.find((scene) => scene.name === name)?.seconds ?? standardSeconds[name];
  return (
    <OrderedChoice
      id={id}
      all={wallScenes}
      labelOf={(name) => t(`wall.scene.${name}`)}
      value={value.map(({ name }) => name)}
      onChange={(names) => onChange?.(names.map((name) => ({ name, seconds: secondsOf(name) })))}
      detailOf={(name) => (
        <Select
          size="small"
          style={{ width: 84 }}
          aria-label={t('wall.settings.secondsOf', { name: t(`wall.scene.${name}`) })}
          value={secondsOf(name)}
          options={[...new Set([...usualSeconds, secondsOf(name)])].map((seconds) => ({
            value: seconds,
            label: t('wall.settings.seconds', { seconds }),
          }))}
          onChange={(seconds) => onChange?.(value.map((scene) => (scene.name === name ? { name, seconds } : scene)))}
        />
      )}
    />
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
  const [initial] = useState({ orgId: board.orgId, ...board.layout, ...board.display });
  return (
    <DialogForm
      route={saveWallLayout}
      title={t('wall.settings.title')}
      initial={initial}
      // A list that was emptied and is now hidden could not show its refusal.
      toInput={(values) => {
        const { style, scenes, panels } = values;
        if (style === 'dense') return { ...values, scenes: scenes?.length ? scenes : initial.scenes };
        return { ...values, panels: panels?.length ? panels : initial.panels };
      }}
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
      fields={(field, { style }) => [
        field.choice('style', wallStyles, { wide: true, required: true }),
        style === 'scenes' &&
          field.custom('scenes', <SceneChoice />, { hint: t('wall.settings.scenesHint'), wide: true, required: true }),
        style === 'dense' &&
          field.custom(
            'figures',
            <OrderedChoice all={wallFigures} most={mostFigures} labelOf={(name) => t(`wall.figure.${name}`)} />,
            { hint: t('wall.settings.most', { most: mostFigures }), required: false },
          ),
        style === 'dense' &&
          field.custom('panels', <OrderedChoice all={wallPanels} labelOf={(name) => t(`wall.panel.${name}`)} />),
      ]}
    />
  );
}
