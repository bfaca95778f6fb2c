import { Button } from 'antd';
import { tools } from '@shared/crib/tools';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useT } from '@renderer/state/i18n';
import { ReturnDialog } from './ReturnDialog';

/** What the signed-in user holds, each with its way back. */
export function MyTools() {
  const t = useT();
  const { show } = usePage();
  return (
    <Panel title={t('tool.mine')}>
      <Loaded query={useRead(tools.mine, {})}>
        {(holdings) =>
          holdings.length === 0 ? (
            <p className="muted">{t('tool.noneHeld')}</p>
          ) : (
            <ul className="held-list">
              {holdings.map((holding) => (
                <li key={holding.id}>
                  <span>
                    {`${holding.productName} × ${holding.quantity}`}
                    <small className="muted">{`${holding.specification} ${holding.code ?? ''}`}</small>
                  </span>
                  <Button size="small" onClick={() => show(<ReturnDialog holding={holding} />)}>
                    {t('action.return')}
                  </Button>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
