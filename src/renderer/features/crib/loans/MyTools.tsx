import { tools } from '@shared/crib/tools';
import { useRead } from '@renderer/api/queries';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { ColourTag } from '@renderer/kit/StatusTag';
import { useT } from '@renderer/state/i18n';
import { ParkDialog } from './ParkDialog';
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
                    {`${holding.productName} × ${holding.quantity} `}
                    {holding.overdue && <ColourTag colour="red">{t('tool.overdue')}</ColourTag>}
                    <small className="muted">{`${holding.specification} ${holding.code ?? ''}`}</small>
                  </span>
                  {holding.claimed ? (
                    <ColourTag colour="orange">{t('tool.claimed')}</ColourTag>
                  ) : (
                    <RowActions
                      actions={[
                        { label: t('action.return'), run: () => show(<ReturnDialog holding={holding} />) },
                        {
                          label: t('action.park'),
                          permission: tools.park.permission,
                          run: () => show(<ParkDialog holding={holding} />),
                        },
                      ]}
                    />
                  )}
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
