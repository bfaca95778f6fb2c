import { QRCode } from 'antd';
import { cabinetOrderTypes } from '@shared/crib/order-flow';
import type { CabinetOrderDetails } from '@shared/crib/cabinet-orders';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { lineColumns, OrderFacts } from './order-facts';

/** The sheet that goes to the cabinet. What is not yet done is left blank, to be filled in by hand. */
export function PickList({ order }: { order: CabinetOrderDetails }) {
  const t = useT();
  const columns = lineColumns(order, t);
  return (
    <PrintDialog title={t('workOrder.pickList')} controls={order.open && order.qrExpired && t('workOrder.renewFirst')}>
      <div className="order-heading">
        <div>
          <h2>{`${t('workOrder.pickList')} · ${t(cabinetOrderTypes.label(order.type))} · ${order.code}`}</h2>
          <OrderFacts order={order} />
        </div>
        {!order.qrExpired && (
          <figure className="order-code">
            <QRCode
              type="svg"
              size={120}
              bordered={false}
              color="#000"
              value={order.qrCode}
              aria-label={t('workOrder.qrCode')}
            />
            <figcaption>
              <div>{order.qrCode}</div>
              {t('workOrder.validUntil', { at: order.qrExpiresAt.slice(0, 16) })}
            </figcaption>
          </figure>
        )}
      </div>
      <table className="order-sheet-lines">
        <thead>
          <tr>
            {columns.map(({ key, title }) => (
              <th key={key}>{title}</th>
            ))}
            <th>{t('workOrder.planned')}</th>
            <th>{t('workOrder.field.done')}</th>
          </tr>
        </thead>
        <tbody>
          {order.lines.map((line) => (
            <tr key={line.id}>
              {columns.map(({ key, cell }) => (
                <td key={key}>{cell(line)}</td>
              ))}
              <td>{line.quantity}</td>
              <td>{line.done > 0 || !order.open ? line.done : null}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="order-signature">{t('workOrder.signature')}</p>
    </PrintDialog>
  );
}
