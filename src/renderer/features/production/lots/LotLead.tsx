import type { LotRow } from '@shared/production/lot-rows';
import { HeldTag, LotLink } from './cells';

export const LotLead = ({ lot, figures }: { lot: LotRow; figures: string }) => (
  <>
    <strong>
      <LotLink code={lot.lotCode} />
      {` · ${lot.partName} ${lot.drawingNumber}`}
    </strong>
    <HeldTag lot={lot} />
    <div className="muted">{[lot.orderCode, lot.machineName, lot.operatorName].join(' · ')}</div>
    <div>{figures}</div>
  </>
);
