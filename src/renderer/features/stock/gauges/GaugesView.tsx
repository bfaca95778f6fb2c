import { PrinterOutlined } from '@ant-design/icons';
import { Flex, Typography } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { dateFormat } from '@shared/core/time';
import { calibrationResults } from '@shared/stock/calibration';
import { gauges, type GaugeRow } from '@shared/stock/gauges';
import { useRead } from '@renderer/api/queries';
import { command } from '@renderer/kit/actions/action';
import { RowActions } from '@renderer/kit/actions/ActionButtons';
import { Drawer } from '@renderer/kit/Drawer';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { History } from '@renderer/kit/History';
import { useToday } from '@renderer/kit/inputs/DateRange';
import { ListPage } from '@renderer/kit/list/ListPage';
import { Loaded } from '@renderer/kit/Loaded';
import { usePage } from '@renderer/kit/page-context';
import { joined, sentenceWith } from '@renderer/kit/phrases';
import { RecordLink, Signature } from '@renderer/kit/RecordLink';
import { useT } from '@renderer/state/i18n';
import { placeNameCell } from '../ledger/PlaceName';
import { ToolLabels } from '../ledger/ToolLabels';

const nameOf = (gauge: GaugeRow) => `${productTitle(gauge)} ${gauge.code}`;

function CalibrateDialog({ rows }: { rows: readonly GaugeRow[] }) {
  const t = useT();
  const today = useToday().format(dateFormat);
  const only = rows.length === 1 ? rows[0] : undefined;
  return (
    <DialogForm
      compact
      route={gauges.calibrate}
      title={t('gauge.record')}
      lead={only ? nameOf(only) : t('gauge.several', { total: rows.length })}
      initial={{ toolIds: rows.map(({ id }) => id), calibratedOn: today, result: 'passed' }}
      toInput={(values) => ({ ...values, dueOn: values.result === 'passed' ? values.dueOn : null })}
      fields={(field, { result }) => [
        field.text('certificate'),
        field.choice('result', calibrationResults),
        field.date('calibratedOn'),
        result === 'passed' &&
          field.date('dueOn', {
            hint: only ? t('gauge.dueHint', { months: only.calibrationMonths }) : t('gauge.dueHintSeveral'),
          }),
        field.note('note'),
      ]}
    />
  );
}

type Calibration = Received<typeof gauges.history>[number];

function CalibrationsDrawer({ gauge }: { gauge: GaugeRow }) {
  const t = useT();
  function entryOf({ id, calibratedOn, dueOn, result, certificate, note, withdrawnBy, ...record }: Calibration) {
    const facts = [
      dueOn && t('gauge.validUntil', { date: dueOn }),
      certificate && `${t('gauge.field.certificate')} ${certificate}`,
      note,
      withdrawnBy !== null &&
        sentenceWith(<Signature name={withdrawnBy} />, (name) => t('gauge.withdrawnBy', { name })),
    ];
    const withdraw = command(t('action.withdraw'), gauges.withdraw, { id }, { confirm: t('gauge.withdrawQuestion') });
    return {
      id,
      at: record.recordedAt,
      who: record.actorName,
      what: (
        <Typography.Text delete={withdrawnBy !== null}>
          {`${calibratedOn} ${t(calibrationResults.label(result))}`}
        </Typography.Text>
      ),
      note: (
        <Flex justify="space-between" gap={8}>
          <span>{joined(facts)}</span>
          <RowActions actions={[withdrawnBy === null && withdraw]} />
        </Flex>
      ),
    };
  }
  return (
    <Drawer
      title={
        <>
          <RecordLink kind="product" id={gauge.productId}>
            {productTitle(gauge)}
          </RecordLink>{' '}
          {gauge.code}
        </>
      }
    >
      <Loaded query={useRead(gauges.history, { id: gauge.id })}>
        {(calibrations) => <History entries={calibrations.map(entryOf)} />}
      </Loaded>
    </Drawer>
  );
}

export function GaugesView() {
  const t = useT();
  const { show } = usePage();
  const calibrate = (label: string, rows: GaugeRow[]) => ({
    label,
    permission: gauges.calibrate.permission,
    run: () => show(<CalibrateDialog rows={rows} />),
  });
  return (
    <ListPage
      source={gauges.list}
      exportRoute={gauges.export}
      cells={{ placeName: placeNameCell }}
      bulkActions={(rows) => [
        calibrate(t('gauge.record'), rows),
        { label: t('record.printLabels'), icon: <PrinterOutlined />, run: () => show(<ToolLabels tools={rows} />) },
      ]}
      rowActions={(gauge) => [
        calibrate(t('action.calibrate'), [gauge]),
        { label: t('kit.history'), run: () => show(<CalibrationsDrawer gauge={gauge} />) },
      ]}
      emptyHint={t('gauge.empty')}
    />
  );
}
