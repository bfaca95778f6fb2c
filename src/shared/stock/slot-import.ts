import { importOf } from '../core/api/imports';
import { rowId } from '../core/api/values';

const base = '/cutter-tool/take-tool-grid';

/** Makes fills for the take slots of the cabinet `id`. With `id`, the template lists its slots. */
export const replenishmentImport = importOf('plan', {
  path: `${base}/import/:id`,
  templatePath: `${base}/export-template`,
  permission: 'cutter:plan:import',
  scope: 'organization',
  input: { id: rowId },
  templateInput: { id: rowId.optional() },
});

/** Binds slots, and books what is in them. The template lists the slots of one cabinet, or of all. */
export const bindingImport = importOf('slot', {
  path: `${base}/import-bindings`,
  permission: 'cutter:slot:import',
  scope: 'organization',
  templateInput: { cabinetId: rowId.optional() },
});
