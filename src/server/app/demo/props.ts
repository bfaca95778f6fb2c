/**
 * The products, by specification, that each belong to one story. The everyday takes leave them alone, so a story
 * finds its slot as it expects, and can freeze or reserve tools without being in anyone's way.
 */
export const props = {
  voided: 'Φ2×6×50',
  slip: 'Φ10 H7',
  transferred: 'Φ16×48×100',
  sentBack: 'M16×2 6H',
  replacedEarlier: 'Φ14×42×100',
  replaced: 'Φ10×30×100',
  handedEarlier: 'MCLNR2525M12',
  handed: 'Φ12×36×100',
  overdue: 'Φ8 H7',
  overdueMarked: 'Φ32-42',
  parkedPersonally: 'R3×12',
  parkedPublicly: 'MWLNR2020K08',
  lost: 'Φ6 H7',
  failedAudit: 'Φ6.8 5D',
  wrong: 'DNMG150408',
  shortEarlier: 'Φ5 5D',
  short: 'Φ6 直柄',
  surplus: 'A3 60°',
  orderPending: 'WNMG080404',
  orderUnderway: 'TNMG160404',
  orderShort: 'APMT1135PDER',
  orderCancelled: 'MGMN200',
  planned: 'RPMT1204MO',
  today: 'Φ8 直柄',
} as const;

export type Prop = keyof typeof props;
