import type { Received } from '@shared/core/api/route';
import { timeKinds, type dayStrips } from '@shared/production/oee';
import { formatRate } from '@renderer/kit/chart/chart-data';
import { usePage } from '@renderer/kit/page-context';
import { RecordLink } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { OeeDrawer } from './OeeDrawer';
import { Swatch } from './Swatch';
import { TimesDrawer } from './TimesDrawer';

type Day = Received<typeof dayStrips>;

const placed = ({ left, width }: { left: number; width?: number }) => ({
  left: `${100 * left}%`,
  width: width && `${100 * width}%`,
});

/** A stretch that is narrower than this share of the day has no room for words. */
const wordedWidth = 0.05;

function MachineStrip({ day, machine }: { day: string; machine: Day['machines'][number] }) {
  const t = useT();
  const { show } = usePage();
  const { machineId, machineName, remark } = machine;
  const opened = { title: `${machineName} · ${day}`, chosen: { machineId, beginTime: day, endTime: day } };
  return (
    <tr>
      <th scope="row">
        <RecordLink kind="machine" id={machineId}>
          {machineName}
        </RecordLink>
      </th>
      <td>
        <button
          type="button"
          className="strip"
          aria-label={t('oee.inWords', { machine: machineName })}
          onClick={() => show(<TimesDrawer {...opened} />)}
        >
          {machine.stretches.map(({ kind, reason, startAt, endAt, isExtra, left, width }) => {
            const name = t(`oee.kind.${kind}`);
            const words = [
              `${startAt.slice(11, 16)}–${endAt.slice(11, 16)}`,
              name,
              reason,
              isExtra && t('oee.field.isExtra'),
            ];
            return (
              <span
                key={`${left} ${startAt}`}
                data-time={kind}
                style={placed({ left, width })}
                title={words.filter(Boolean).join(' · ')}
              >
                {width >= wordedWidth && <span>{reason || name}</span>}
              </span>
            );
          })}
        </button>
      </td>
      {(['utilization', 'oee'] as const).map((figure) => (
        <td key={figure}>
          <button
            type="button"
            className="text-link"
            title={remark ? t(`oee.remark.${remark}`) : t('oee.arithmetic')}
            onClick={() => show(<OeeDrawer {...opened} />)}
          >
            {formatRate(machine[figure])}
          </button>
        </td>
      ))}
    </tr>
  );
}

/** A day as one strip for each machine. Every kind of time has a pattern as well as a colour. */
export function Strips({ strips: { day, hours, shifts, machines } }: { strips: Day }) {
  const t = useT();
  return (
    <>
      <ul className="strip-legend">
        {timeKinds.values.map((kind) => (
          <li key={kind}>
            <Swatch kind={kind} />
            {t(`oee.kind.${kind}`)}
          </li>
        ))}
      </ul>
      <table className="strips">
        <thead>
          <tr>
            <th scope="col">{t('field.machineId')}</th>
            <th scope="col">
              <div className="strip-scale">
                {shifts.map((shift) => (
                  <strong key={shift.left} style={placed(shift)} translate="no">
                    {shift.name}
                  </strong>
                ))}
                {hours.map(({ left, time }) => (
                  <span key={left} style={placed({ left })}>
                    {time}
                  </span>
                ))}
              </div>
            </th>
            <th scope="col">{t('oee.factor.utilization')}</th>
            <th scope="col">{t('oee.factor.oee')}</th>
          </tr>
        </thead>
        <tbody>
          {machines.map((machine) => (
            <MachineStrip key={machine.machineId} day={day} machine={machine} />
          ))}
        </tbody>
      </table>
    </>
  );
}
