import { PrinterOutlined } from '@ant-design/icons';
import { Empty, Flex } from 'antd';
import { Fragment, useState } from 'react';
import { useNavigate } from 'react-router-dom';
import type { Received } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { tools } from '@shared/crib/tools';
import { cabinets, cabinetUsages } from '@shared/stock/cabinets';
import { bindingImport, replenishmentImport } from '@shared/stock/slot-import';
import { slots, slotViews, type ShownSlot } from '@shared/stock/slots';
import { useRead } from '@renderer/api/queries';
import { ActionButtons } from '@renderer/kit/actions/ActionButtons';
import { idIn, useAddress } from '@renderer/kit/address';
import { Picker } from '@renderer/kit/inputs/Picker';
import { ImportDialog, useImportAction } from '@renderer/kit/list/ImportDialog';
import { Loaded, Loading } from '@renderer/kit/Loaded';
import { usePage, usePageLocation } from '@renderer/kit/page-context';
import { addressOf, pagePermission } from '@renderer/kit/PageLink';
import { Panel } from '@renderer/kit/Panel';
import { SaveViewButton } from '@renderer/kit/saved-views/SaveViewButton';
import { ColourTag, StatusTag } from '@renderer/kit/StatusTag';
import { useCan } from '@renderer/state/account';
import { useT } from '@renderer/state/i18n';
import { OnlineTag } from '@renderer/features/stock/cabinets/OnlineTag';
import { SlotLabels } from '@renderer/features/stock/cabinets/SlotLabels';
import { MyTools } from '../loans/held-tools';
import { SlotDetails } from './SlotDetails';
import { SlotGrid } from './SlotGrid';

type Cabinet = Received<typeof slots.grid>;

/** The server sends take slots first, bank by bank, and then the return slots. */
function sectionsOf({ slots: all, banks }: Cabinet, t: Translate) {
  function heading({ side, bank }: ShownSlot) {
    const name = banks.find(({ number }) => number === bank)?.name;
    return name ? t('bank.heading', { number: bank, name }) : t(`slot.side.${side}`);
  }
  return [...Map.groupBy(all, heading)];
}

function Summary({ cabinet }: { cabinet: Cabinet }) {
  const t = useT();
  const { online, faulty, enabled, usage, mainCabinetName, takeLimit } = cabinet;
  return (
    <>
      {enabled ? (
        <OnlineTag online={online} faulty={faulty} />
      ) : (
        <ColourTag colour="red">{t('slot.state.disabled')}</ColourTag>
      )}
      {usage === 'personal' && <StatusTag choices={cabinetUsages} value={usage} />}
      {mainCabinetName && <span className="muted">{t('cabinet.auxiliaryOf', { name: mainCabinetName })}</span>}
      <span className="muted">{t('slot.limit', { limit: takeLimit })}</span>
    </>
  );
}

interface CabinetViewProps {
  id: number;
  /** The slot that starts selected, and is scrolled to. */
  slotId?: number;
  onChange: (id: number) => void;
}

/** A cabinet as its slot grid, beside the selected slot and the tools that the user holds. */
function CabinetView({ id, slotId, onChange }: CabinetViewProps) {
  const t = useT();
  const can = useCan();
  const { show } = usePage();
  const grid = useRead(slots.grid, { id });
  const [selected, setSelected] = useState(slotId ? [slotId] : []);
  const importing = useImportAction();
  const [bindings, sheet] = [t('slot.importBindings'), t('plan.importSheet')];
  const imports = [
    importing(bindingImport, {
      label: bindings,
      dialog: <ImportDialog routes={bindingImport} title={bindings} input={{}} templateInput={{ cabinetId: id }} />,
    }),
    importing(replenishmentImport, {
      label: sheet,
      dialog: (
        <ImportDialog
          routes={replenishmentImport}
          title={`${sheet} · ${grid.data?.name}`}
          input={{ id }}
          templateInput={{ id }}
        />
      ),
    }),
  ];
  const printing = {
    label: t('slot.labels.printAll'),
    icon: <PrinterOutlined />,
    permission: slotViews.labels.permission,
    run: () => show(<SlotLabels cabinetId={id} />),
  };

  return (
    <div className="slots-page">
      <Panel>
        <div className="panel-head">
          <Flex gap={8} align="center" wrap>
            <Picker
              from={cabinets.options}
              value={id}
              allowClear={false}
              aria-label={t('cabinet.title')}
              style={{ width: 200 }}
              onChange={(next) => onChange(Number(next))}
            />
            <SaveViewButton />
            {grid.data && <Summary cabinet={grid.data} />}
          </Flex>
          <ActionButtons actions={grid.data ? [...imports, printing] : []} />
        </div>
        <Loaded query={grid}>
          {(cabinet) =>
            sectionsOf(cabinet, t).map(([heading, section]) => (
              <Fragment key={heading}>
                <h3>{heading}</h3>
                <SlotGrid slots={section} selected={selected} revealed={slotId} onSelect={setSelected} />
              </Fragment>
            ))
          }
        </Loaded>
        {grid.data?.slots.some(({ planned, reserved }) => planned + reserved > 0) && (
          <p className="slot-legend muted">
            <span className="slot-planned" />
            {t.field('slot', 'planned')}
            <span className="slot-reserved" />
            {t.field('slot', 'reserved')}
          </p>
        )}
      </Panel>
      <div className="slots-side">
        <SlotDetails
          online={!!grid.data?.online}
          slots={grid.data?.slots.filter((slot) => selected.includes(slot.id)) ?? []}
        />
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
    <>
      <Panel>
        <Empty image={Empty.PRESENTED_IMAGE_SIMPLE} description={t('slot.noCabinet')}>
          <Flex justify="center">
            <ActionButtons
              actions={[
                {
                  label: t('slot.toCounter'),
                  primary: true,
                  permission: pagePermission('counter'),
                  run: () => void navigate(addressOf('counter')),
                },
                {
                  label: t('slot.toCabinets'),
                  permission: cabinets.add,
                  run: () => void navigate(addressOf('cabinets')),
                },
              ]}
            />
          </Flex>
        </Empty>
      </Panel>
      {can(tools.mine) && <MyTools />}
    </>
  );
}

/** Opens at `?cabinetId=`, `?slotId=` or both, and otherwise at the user's first cabinet. */
export default function SlotsPage() {
  const visit = usePageLocation().key;
  const { params, change } = useAddress();
  const [cabinetId, slotId] = [idIn(params, 'cabinetId'), idIn(params, 'slotId')];
  const [firstId, setFirstId] = useState<number>();

  const seeking = !cabinetId && !!slotId;
  const linkedSlot = useRead(slotViews.inside, { id: slotId ?? 0 }, { enabled: seeking });
  const chosenId = cabinetId ?? linkedSlot.data?.cabinetId ?? firstId;
  const firstSlot = useRead(slots.list, { pageSize: 1 }, { enabled: !chosenId });
  // Someone who may see only their own data still takes from the cabinets that serve them.
  const serving = useRead(cabinets.options, {}, { enabled: firstSlot.data?.total === 0 });
  const id = chosenId ?? firstSlot.data?.rows[0]?.cabinetId ?? serving.data?.[0]?.value;

  if (seeking && linkedSlot.isLoading) return <Loading />;
  if (!id) return <Loaded query={firstSlot.data ? serving : firstSlot}>{() => <NoCabinet />}</Loaded>;
  // The cabinet stays on screen without asking for the first one again after every movement.
  if (!chosenId) setFirstId(id);
  return (
    <CabinetView
      key={`${id} ${slotId} ${visit}`}
      id={id}
      slotId={slotId}
      onChange={(next) => change({ cabinetId: next, slotId: undefined })}
    />
  );
}
