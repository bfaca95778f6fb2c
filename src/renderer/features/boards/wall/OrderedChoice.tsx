import { ArrowDownOutlined, ArrowUpOutlined } from '@ant-design/icons';
import { Button, Checkbox } from 'antd';
import { useT } from '@renderer/state/i18n';

interface Props<Name extends string> {
  all: readonly Name[];
  labelOf: (name: Name) => string;
  most?: number;
  id?: string;
  value?: Name[];
  onChange?: (value: Name[]) => void;
}

/** Ticks some of a few things and puts them in order. The ticked ones come first. */
export function OrderedChoice<Name extends string>({ all, labelOf, most, id, value = [], onChange }: Props<Name>) {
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
