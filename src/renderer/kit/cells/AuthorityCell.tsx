import { CheckOutlined, CloseOutlined } from '@ant-design/icons';
import { useT } from '../../state/i18n';
import { ColourTag } from '../StatusTag';
import './cells.css';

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
