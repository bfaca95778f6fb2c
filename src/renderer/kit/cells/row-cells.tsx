// Cells for values that a row brings in its own form: numeric status codes, rights and options.
import { CheckOutlined, CloseOutlined, WarningOutlined } from '@ant-design/icons';
import { Radio } from 'antd';
import type { ReactNode } from 'react';
import type { Colour } from '@shared/core/api/choices';
import { useT } from '../../state/i18n';
import { ColourTag } from '../StatusTag';
import './cells.css';

type Code = number | string | null | undefined;

interface Props {
  code: Code;
  /** What the code is called. */
  children: ReactNode;
}

const byCode = (colours: Record<number, Colour>) => new Map(Object.entries(colours));

const statusColours = byCode({
  0: 'default',
  1: 'green',
  2: 'blue',
  3: 'cyan',
  4: 'orange',
  5: 'red',
  6: 'purple',
  7: 'gold',
  8: 'magenta',
  9: 'volcano',
  17: 'geekblue',
  50: 'lime',
  51: 'orange',
  100: 'blue',
  101: 'green',
  102: 'gold',
  103: 'red',
  104: 'purple',
  105: 'cyan',
});

const resultColours = byCode({
  0: 'red',
  1: 'green',
  2: 'blue',
  3: 'orange',
  4: 'purple',
  5: 'cyan',
  6: 'gold',
  7: 'magenta',
  8: 'geekblue',
});

const tagIn = (colour: Colour | undefined, label: ReactNode) =>
  colour ? <ColourTag colour={colour}>{label}</ColourTag> : <span className="muted">-</span>;

/** A status code. 999 is a plain outline. */
export function CodeTag({ code, children }: Props) {
  if (String(code) === '999') return <span className="status-tag outlined">{children}</span>;
  return tagIn(statusColours.get(String(code)), children);
}

/** A result code: 0 is danger, 1 success and 2 primary. */
export const ResultTag = ({ code, children }: Props) => tagIn(resultColours.get(String(code)), children);

/** A status that can be switched between 0 and 1 until it is underway (2) or finished (3). */
export function ProgressCode({ code, toggle }: { code: Code; toggle: (status: '0' | '1') => ReactNode }) {
  const t = useT();
  const status = String(code);
  if (status === '0' || status === '1') return toggle(status);
  if (status === '2') return tagIn('blue', t('kit.underway'));
  return tagIn(status === '3' ? 'green' : undefined, t('kit.finished'));
}

interface Authority {
  name: string;
  open: boolean;
}

/** A row's rights, each open or closed. */
export function AuthorityCell({ authority }: { authority: readonly Authority[] | null | undefined }) {
  const t = useT();
  if (!authority?.length) return <span className="muted">{t('kit.noInformation')}</span>;
  return (
    <ul className="authority-list">
      {authority.map(({ name, open }) => (
        <li key={name}>
          <ColourTag colour={open ? 'green' : 'default'}>
            {open ? (
              <CheckOutlined aria-label={t('kit.granted')} />
            ) : (
              <CloseOutlined aria-label={t('kit.notGranted')} />
            )}{' '}
            {name}
          </ColourTag>
        </li>
      ))}
    </ul>
  );
}

interface RadioCellProps<Value> {
  /** Names the group for a screen reader. */
  label: string;
  radioList: readonly { value: Value; label: string }[] | null | undefined;
  value: Value | null | undefined;
  /** Without it the choice is only shown. */
  onChange?: (value: Value) => void;
}

/** One choice among a row's own options. */
export function RadioCell<Value extends string | number>({ label, radioList, value, onChange }: RadioCellProps<Value>) {
  const t = useT();
  if (!radioList?.length)
    return (
      <span className="cell-warning">
        <WarningOutlined aria-hidden /> {t('kit.noRadioList')}
      </span>
    );
  return (
    <Radio.Group
      aria-label={label}
      style={{ whiteSpace: 'normal' }}
      options={[...radioList]}
      value={value}
      disabled={!onChange}
      onChange={({ target }) => onChange?.(target.value as Value)}
    />
  );
}
