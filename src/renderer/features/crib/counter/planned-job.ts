/** What a form has of a take so far. */
export interface Take {
  userId?: number | null;
  occurredAt?: string | null;
  machineId?: number | null;
  orderId?: number | null;
  productId?: number | null;
  slotId?: number | null;
}

/** The input with which the server tells a take's job. */
export const askedOf = (take: Take | undefined) => ({
  userId: take?.userId ?? undefined,
  occurredAt: take?.occurredAt ?? undefined,
  machineId: take?.machineId ?? undefined,
  orderId: take?.orderId ?? undefined,
  productId: take?.productId ?? undefined,
  slotId: take?.slotId ?? undefined,
});
