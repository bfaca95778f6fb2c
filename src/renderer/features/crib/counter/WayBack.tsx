import { Button } from 'antd';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { useHasCabinets } from '@renderer/features/stock/ledger/use-has-cabinets';
import type { Way } from './lines';
import { wayKey } from './ScanField';
import type { Input } from './state';

/** The ways in which a return could be taken in. They do not depend on the list, since a key may outrun its scan's reply. */
export function useWays(mayAudit: boolean): readonly Way[] {
  const [cabinets, servesOthers] = [useHasCabinets(), useCan()('cutter:tool:onBehalf')];
  if (!servesOthers) return [];
  if (cabinets) return mayAudit ? ['usual', 'audited', 'waiting'] : ['usual', 'waiting'];
  return mayAudit ? ['usual', 'waiting'] : [];
}

interface Props {
  ways: readonly Way[];
  chosen: Way;
  send: (input: Input) => void;
}

export function WayBack({ ways, chosen, send }: Props) {
  const t = useT();
  const cabinets = useHasCabinets();
  const labelOf = (way: Way) =>
    t(cabinets ? `counter.way.${way}` : way === 'usual' ? 'tool.field.audit' : 'counter.auditLater');
  return (
    ways.length > 0 && (
      <div role="group" aria-label={t('counter.wayBack')} className="counter-ways">
        <kbd>{wayKey}</kbd>
        {ways.map((way) => (
          <Button
            key={way}
            color={way === chosen ? 'primary' : 'default'}
            variant="outlined"
            aria-pressed={way === chosen}
            onClick={() => send({ kind: 'way', among: [way] })}
          >
            {labelOf(way)}
          </Button>
        ))}
      </div>
    )
  );
}
