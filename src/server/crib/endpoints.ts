import { tools } from '@shared/crib/tools';
import { write } from '@server/core/http/endpoint';
import { bindingEndpoints } from './cabinets/binding';
import { cabinetEndpoints } from './cabinets/cabinets';
import { slotEndpoints } from './cabinets/slots';
import { brandEndpoints } from './catalogue/brands';
import { categoryEndpoints } from './catalogue/categories';
import { productEndpoints } from './catalogue/products';
import { dashboardEndpoint } from './dashboard';
import { movementEndpoints } from './ledger/movements';
import { stockCheckEndpoint } from './ledger/stock-check';
import { holdingEndpoints } from './tools/holdings';
import { loadSlot } from './tools/load';
import { returnTools } from './tools/return';
import { takeTools } from './tools/take';

export const cribEndpoints = [
  ...brandEndpoints,
  ...categoryEndpoints,
  ...productEndpoints,
  ...cabinetEndpoints,
  ...slotEndpoints,
  ...bindingEndpoints,
  write(tools.load, loadSlot),
  write(tools.take, takeTools),
  write(tools.return, returnTools),
  ...holdingEndpoints,
  ...movementEndpoints,
  stockCheckEndpoint,
  dashboardEndpoint,
];
