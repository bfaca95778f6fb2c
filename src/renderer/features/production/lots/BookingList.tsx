import type { ExportRoute } from '@shared/core/api/contracts';
import type { lots } from '@shared/production/lots';
import { ListPage } from '@renderer/kit/list/ListPage';
import { bookingCells } from './cells';
import { useLotActions } from './lot-actions';

/** A history of inspections, stock-ins or shipments. */
export function BookingList(props: { source: typeof lots.inspections; exportRoute: ExportRoute }) {
  const { voidBooking } = useLotActions();
  return <ListPage {...props} cells={bookingCells} rowActions={(booking) => [voidBooking(booking)]} />;
}
