import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { useRead } from '../api/queries';
import { t } from '../api/texts';
import { Loaded } from '../kit/Loaded';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { routes } from './routes';

export default function MachineChoice() {
  const navigate = useNavigate();
  const [keyword, setKeyword] = useState('');
  const read = useRead(routes.machines, { keyword }, { keepPrevious: true });
  return (
    <Screen title={t('help.whichMachine')} back>
      <input
        type="search"
        maxLength={100}
        aria-label={t('help.findMachine')}
        placeholder={t('help.findMachine')}
        value={keyword}
        onChange={({ target }) => setKeyword(target.value)}
      />
      <Loaded read={read}>
        {(machines) =>
          machines.length === 0 ? (
            <p className="empty">{t(keyword ? 'help.noMatch' : 'help.noMachines')}</p>
          ) : (
            machines.map(({ value, label, hint }) => (
              <Row
                key={value}
                title={label}
                detail={hint}
                onClick={() => void navigate(`/call/${value}`, { replace: true })}
              />
            ))
          )
        }
      </Loaded>
    </Screen>
  );
}
