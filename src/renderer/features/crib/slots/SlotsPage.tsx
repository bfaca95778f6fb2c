import { Button, Empty } from 'antd';
import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { cabinets } from '@shared/stock/cabinets';
import { slotViews } from '@shared/stock/slot-views';
import { slots } from '@shared/stock/slots';
import { useRead } from '@renderer/api/queries';
import { Loaded, Loading } from '@renderer/kit/Loaded';
import { addressOf } from '@renderer/kit/PageLink';
import { usePageLocation } from '@renderer/kit/page-context';
import { Panel } from '@renderer/kit/Panel';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { CabinetView } from './CabinetView';

function NoCabinet() {
  const t = useT();
  const can = useCan();
  const navigate = useNavigate();
  return (
    <Panel>
      <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('slot.noCabinet')}>
        {can(cabinets.add) && (
          <Button type="primary" onClick={() => navigate(addressOf('cabinets'))}>
            {t('slot.toCabinets')}
          </Button>
        )}
      </Empty>
    </Panel>
  );
}

interface Choice {
  cabinetId?: number;
  slotId?: number;
}

function linkedIn(search: string): Choice | undefined {
  const idOf = (name: string) => Number(new URLSearchParams(search).get(name)) || undefined;
  const [cabinetId, slotId] = [idOf('cabinetId'), idOf('slotId')];
  return (cabinetId ?? slotId) ? { cabinetId, slotId } : undefined;
}

/** Opens at `?cabinetId=`, `?slotId=` or both, and otherwise at the user's first cabinet. */
export default function SlotsPage() {
  const { search, key } = usePageLocation();
  const visit = key + search;
  const [choice, setChoice] = useState({ visit, ...linkedIn(search) });
  if (choice.visit !== visit) setChoice({ cabinetId: choice.cabinetId, ...linkedIn(search), visit });
  const { cabinetId, slotId } = choice;

  const seeking = !cabinetId && !!slotId;
  const linkedSlot = useRead(slotViews.inside, { id: slotId ?? 0 }, { enabled: seeking });
  const chosenId = cabinetId ?? linkedSlot.data?.cabinetId;
  const firstSlot = useRead(slots.list, { pageSize: 1 }, { enabled: !chosenId });
  // Someone who may see only their own data still takes from the cabinets that serve them.
  const serving = useRead(cabinets.options, {}, { enabled: firstSlot.data?.total === 0 });
  const id = chosenId ?? firstSlot.data?.rows[0]?.cabinetId ?? serving.data?.[0]?.value;

  if (seeking && linkedSlot.isLoading) return <Loading />;
  if (!id) return <Loaded query={firstSlot.data ? serving : firstSlot}>{() => <NoCabinet />}</Loaded>;
  // The cabinet stays on screen without asking for the first one again after every movement.
  if (!cabinetId) setChoice({ ...choice, cabinetId: id });
  return (
    <CabinetView
      key={`${id} ${visit}`}
      id={id}
      slotId={slotId}
      onChange={(next) => setChoice({ visit, cabinetId: next })}
    />
  );
}
