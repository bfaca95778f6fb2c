import type { Received } from '@shared/core/api/route';
import type { LotRow } from '@shared/production/lot-rows';
import { dispatchStates } from '@shared/production/outsourcing';
import { trace } from '@shared/tooling/trace';
import { useRead } from '@renderer/api/queries';
import { useAddress } from '@renderer/kit/address';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { lotCells } from '@renderer/features/production/lots/cells';
import { LotTrace } from './LotTrace';
import { TraceTable } from './TraceTable';

type Line = Received<typeof trace.dispatch>['lines'][number];

/** A dispatch note's lines, the lots that its pieces may have gone into, and under them the trace of one of those. */
export function DispatchTrace({ code }: { code: string }) {
  const t = useT();
  const { params, change } = useAddress();
  return (
    <Loaded query={useRead(trace.dispatch, { code }, { quiet: true })}>
      {({ lines, lots }) => {
        const shown = (lots.find(({ lotCode }) => lotCode === params.get('shown')) ?? lots[0])?.lotCode;
        return (
          <>
            <TraceTable<Line>
              title={t('trace.dispatch', { code, supplier: lines[0]?.supplierName ?? '' })}
              rows={lines}
              columns={(col) => [
                col.text('orderCode'),
                col.text('partName', { width: 160 }),
                col.text('operation'),
                col.choice('state', dispatchStates),
                col.time('sentAt'),
                ...(['quantity', 'good', 'losses', 'piecesOut'] as const).map((name) =>
                  col.number(name, { width: 72 }),
                ),
              ]}
            />
            <TraceTable<LotRow>
              title={t('trace.lotsOfDispatch')}
              rows={lots}
              columns={(col) => [
                col.text('lotCode'),
                col.text('partName', { width: 160 }),
                col.text('customer'),
                ...(['reported', 'inStock', 'shipped'] as const).map((name) => col.number(name)),
                col.time('madeAt'),
              ]}
              cells={lotCells}
              rowActions={({ lotCode }) => [
                lots.length > 1 && {
                  label: t(lotCode === shown ? 'trace.shownBelow' : 'trace.showBelow'),
                  disabled: lotCode === shown,
                  run: () => change({ shown: lotCode }, { replace: true }),
                },
              ]}
              none={t('trace.noLotsOfDispatch')}
            />
            {shown && <LotTrace key={shown} code={shown} />}
          </>
        );
      }}
    </Loaded>
  );
}
