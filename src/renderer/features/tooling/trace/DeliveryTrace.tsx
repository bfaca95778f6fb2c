import { useState } from 'react';
import type { BookingRow } from '@shared/production/lot-rows';
import { trace } from '@shared/tooling/trace';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { bookingCells } from '@renderer/features/production/lots/cells';
import { LotTrace } from './LotTrace';
import { TraceTable } from './TraceTable';

/** A delivery note's lines, and under them the trace of one of its lots. */
export function DeliveryTrace({ deliveryNote }: { deliveryNote: string }) {
  const t = useT();
  const [chosen, choose] = useState<string>();
  return (
    <Loaded query={useRead(trace.delivery, { deliveryNote }, { quiet: true })}>
      {(lines) => {
        const shown = chosen ?? (lines.find(({ voided }) => !voided) ?? lines[0])?.lotCode;
        return (
          <>
            <TraceTable<BookingRow>
              title={t('trace.delivery', { deliveryNote })}
              rows={lines}
              columns={(col) => [
                col.text('lotCode'),
                col.text('partName', { width: 160 }),
                col.number('quantity'),
                col.text('customer', { width: 180 }),
                col.text('orderCode'),
                col.time('bookedAt'),
              ]}
              cells={bookingCells}
              rowActions={({ lotCode }) => [
                lines.length > 1 && {
                  label: t(lotCode === shown ? 'trace.shownBelow' : 'trace.showBelow'),
                  disabled: lotCode === shown,
                  run: () => choose(lotCode),
                },
              ]}
            />
            {shown && <LotTrace key={shown} code={shown} />}
          </>
        );
      }}
    </Loaded>
  );
}
