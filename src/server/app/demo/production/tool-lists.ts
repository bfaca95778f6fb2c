import { toolLists } from '@shared/tooling/tool-lists';
import { found } from '@server/core/refusal';
import type { Stage } from '../stage';
import type { PartKey } from './order-book';

/** A product by its specification, and what the planner expects of it. */
export type DemoLine = [size: string, piecesPerEdge: number, edges?: number, mounted?: number];

/**
 * What each operation cuts with. Parts that follow each other in the history use about as many pieces a day, which keeps
 * the history level.
 */
// oxfmt-ignore
export const demoTools: Record<PartKey, DemoLine[][]> = {
  motorPlate: [[['SEKT1204AFTN', 45, 4, 4], ['Φ10×30 45°', 600], ['Φ4.2 5D', 900], ['M5×0.8 6H', 700]]],
  gripper: [[['APMT1604PDER', 40, 2, 2], ['Φ6×18 45°', 450], ['R2×8', 800]]],
  bushing: [[['CCMT09T304', 30, 2], ['DCMT11T304', 40, 2], ['MGMN300', 70, 2], ['Φ12 直柄', 500]]],
  fitting: [[['WNMG080408', 8, 6], ['16ER-1.5ISO', 30, 3], ['MGMN250', 70, 2], ['Φ10 直柄', 400]]],
  gland: [[['CNMG120404', 14, 4], ['CCMT060204', 35, 2], ['MGMN400', 80, 2]]],
  valveBlock: [[['SEKT1204AFTN', 30, 4, 5], ['RPMT10T3MO', 30, 4, 3]], [['Φ8.5 5D', 320], ['M10×1.5 6H', 240], ['Φ12 H7', 600]]],
  flange: [[['CNMG120408', 8, 4], ['CCMT09T304', 16, 2], ['VBMT160404', 35, 2]], [['Φ10.2 5D', 350], ['M12×1.75 6H', 260]]],
  pumpShaft: [[['TNMG160408', 6, 6], ['A2.5 60°', 600]], [['DNMG150404', 10, 4], ['VBMT160404', 25, 2]], [['Φ6×18×50', 180]]],
  bearingSeat: [[['CNMG120408', 10, 4], ['CCMT09T304', 18, 2]], [['SEKT1204AFTN', 40, 4, 4], ['Φ8.5 5D', 380]]],
  pistonRod: [[['CNMG120408', 7, 4], ['A4 60°', 500]], [['DNMG150404', 11, 4], ['16ER-2.0ISO', 15, 3]]],
  driveShaft: [[['TNMG160408', 5, 6], ['A4 60°', 450]], [['DNMG150404', 10, 4], ['MGMN300', 35, 2]], [['Φ8×24×100', 150]]],
  cylinderCap: [[['CNMG120408', 8, 4], ['DCMT11T304', 18, 2], ['MGMN400', 35, 2]], [['Φ10.2 5D', 400], ['M12×1.75 6H', 300]]],
  gearCase: [[['SEKT1204AFTN', 25, 4, 5]], [['RPMT10T3MO', 25, 4, 3]], [['Φ41-53', 2000]], [['Φ8.5 5D', 300], ['M10×1.5 6H', 220]]],
  jointHousing: [[['APMT1604PDER', 30, 2, 2], ['Φ16×48 45°', 400]], [['Φ8×24 45°', 250], ['R4×16', 300]]],
  impeller: [[['CNMG120404', 8, 4]], [['Φ10 R1', 40], ['R5×20', 60]]],
};

/** It has no list, so that one can be proposed from its takes. */
const unlisted: PartKey = 'bearingSeat';

export const slotOf = ({ everyday }: Stage, size: string) =>
  found(everyday.find(({ product }) => product.form.specification === size));

export async function listTools(stage: Stage, part: PartKey, id: number) {
  if (part === unlisted) return;
  const lines = demoTools[part].flatMap((ofOperation, index) =>
    ofOperation.map(([size, piecesPerEdge, edges, mounted]) => ({
      sequence: index + 1,
      productId: slotOf(stage, size).product.id,
      piecesPerEdge,
      edges,
      mounted,
    })),
  );
  await stage.call(stage.accounts.planner, toolLists.save, { id, lines });
}
