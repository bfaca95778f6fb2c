import { useRead } from '../api/queries';
import { t } from '../api/texts';
import { Loaded } from '../kit/Loaded';
import { Row } from '../kit/Row';
import { Screen } from '../kit/Screen';
import { routes } from './routes';
import { dotted, shortTime, wholeQueue } from './words';

/** The inspector's queue, the longest wait first. */
export default function ChecksScreen() {
  return (
    <Screen title={t('bench.checks.title')}>
      <Loaded read={useRead(routes.asked, wholeQueue)}>
        {({ rows }) => (
          <>
            {rows.length === 0 && <p className="empty">{t('firstPiece.empty')}</p>}
            {rows.map((row) => (
              <Row
                key={row.id}
                title={dotted(row.machineName, row.partName, row.operation)}
                detail={dotted(shortTime(row.askedAt), row.askedBy, row.note)}
                end={
                  row.priority !== 'normal' && (
                    <span className={`tag ${row.priority === 'urgent' ? 'bad' : 'warn'}`}>
                      {t(`production.priority.${row.priority}`)}
                    </span>
                  )
                }
                to={`/checks/${row.stepId}/${row.machineId}`}
              />
            ))}
          </>
        )}
      </Loaded>
    </Screen>
  );
}
