import { Button, Empty } from 'antd';
import { Fragment, useState } from 'react';
import { useLocation, useNavigate } from 'react-router-dom';
import { cabinets } from '@shared/crib/cabinets';
import { slots, type SlotRow } from '@shared/crib/slots';
import { tools } from '@shared/crib/tools';
import { useRead } from '@renderer/api/queries';
import { Picker } from '@renderer/kit/inputs/Picker';
import { Loaded } from '@renderer/kit/Loaded';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { cribLinks } from '../links';
import { MyTools } from '../tools/MyTools';
import { SlotDetails } from './SlotDetails';
import { SlotGrid } from './SlotGrid';

/** Take slots first, bank by bank, then the return slots. */
function sectionsOf(all: readonly SlotRow[]) {
  const order = (slot: SlotRow) => (slot.side === 'return' ? Infinity : slot.bank);
  return [...Map.groupBy(all, order)].sort(([a], [b]) => a - b);
}

function Cabinet({ id, onChange }: { id: number; onChange: (id: number) => void }) {
  const t = useT();
  const can = useCan();
  const grid = useRead(slots.grid, { id });
  const [selected, setSelected] = useState<number[]>([]);

  return (
    <div className="slots-page">
      <Panel>
        <div className="panel-head">
          <Picker
            from={cabinets.options}
            value={id}
            allowClear={false}
            aria-label={t('cabinet.title')}
            style={{ width: 240 }}
            onChange={(next) => onChange(Number(next))}
          />
          {grid.data && <span className="muted">{t('slot.limit', { limit: grid.data.takeLimit })}</span>}
        </div>
        <Loaded query={grid}>
          {(cabinet) =>
            sectionsOf(cabinet.slots).map(([order, section]) => (
              <Fragment key={order}>
                <h3>{t(order === Infinity ? 'slot.side.return' : 'slot.side.take')}</h3>
                <SlotGrid slots={section} selected={selected} onSelect={setSelected} />
              </Fragment>
            ))
          }
        </Loaded>
      </Panel>
      <div className="slots-side">
        <SlotDetails slots={grid.data?.slots.filter((slot) => selected.includes(slot.id)) ?? []} />
        {can(tools.mine) && <MyTools />}
      </div>
    </div>
  );
}

function NoCabinet() {
  const t = useT();
  const can = useCan();
  const navigate = useNavigate();
  return (
    <Panel>
      <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('slot.noCabinet')}>
        {can(cabinets.add) && (
          <Button type="primary" onClick={() => navigate(cribLinks.cabinets.path)}>
            {t('slot.toCabinets')}
          </Button>
        )}
      </Empty>
    </Panel>
  );
}

/** A cabinet as its slot grid, beside the selected slot and the tools that the user holds. */
export default function SlotsPage() {
  const { search, key: visit } = useLocation();
  const linked = Number(new URLSearchParams(search).get('cabinetId')) || undefined;
  const [choice, setChoice] = useState({ visit, id: linked });
  if (choice.visit !== visit) setChoice({ visit, id: linked ?? choice.id });
  const firstSlot = useRead(slots.list, { pageSize: 1 });
  // Someone who may see only their own data still takes from the cabinets that serve them.
  const serving = useRead(cabinets.options, {}, { enabled: firstSlot.data?.total === 0 });

  return (
    <Loaded query={firstSlot}>
      {({ rows }) => {
        const id = choice.id ?? rows[0]?.cabinetId ?? serving.data?.[0]?.value;
        return id ? <Cabinet key={id} id={id} onChange={(next) => setChoice({ visit, id: next })} /> : <NoCabinet />;
      }}
    </Loaded>
  );
}
