// The columns of a price list, with the headers that quotations and ERPs give them.
import * as z from 'zod';
import { supplierPrices } from '@shared/catalogue/prices';
import { anyText, date, unitPrice } from '@shared/core/api/values';
import { column } from '@server/core/imports/columns';
import type { Line, Sheet } from '@server/core/imports/sheet';
import { productSheetColumns as ofProduct } from '../columns';

const form = supplierPrices.save.input.shape;

export const priceColumns = {
  supplierName: { ...ofProduct.supplierName, hint: 'priceSupplier' as const },
  materialCode: { ...ofProduct.materialCode, hint: 'pricedProduct' as const },
  productName: column.text(anyText(100), { aliases: ofProduct.productName.aliases }),
  specification: column.text(anyText(100), { aliases: ofProduct.specification.aliases }),
  brandName: column.text(anyText(50), { aliases: ofProduct.brandName.aliases }),
  supplierCode: column.code(form.supplierCode, {
    aliases: `供应商料号, 供应商货号, 供应商物料编码, 供应商物料号, 供应商产品编码, 供方料号, 厂商料号, 厂家货号, 订货号,
      订购号, Supplier part No, Supplier item No, Supplier SKU, Vendor part No, Vendor item No, Vendor SKU, Order code,
      Ordering code, EDP, EDP No`,
  }),
  price: column.money(unitPrice, {
    namesUnit: true,
    aliases: `单价, 价格, 报价, 采购单价, 采购价, 协议价, 合同价, 供货价, 进价, Unit price, Quoted price, Purchase price,
      Unit cost, Price each, Cost`,
  }),
  net: column.money(unitPrice, {
    namesUnit: true,
    hint: 'taxedPrice',
    aliases: `不含税单价, 不含税价, 不含税价格, 未税单价, 未税价, 未税价格, 无税单价, 税前单价, Net price, Net unit price,
      Price excl tax, Price excl VAT, Price ex VAT, Price without tax`,
  }),
  gross: column.money(unitPrice, {
    namesUnit: true,
    hint: 'taxedPrice',
    aliases: `含税单价, 含税价, 含税价格, 含税报价, 税后单价, Gross price, Price incl tax, Price incl VAT, Price inc VAT,
      Price with tax`,
  }),
  taxRate: column.decimal(z.number().min(0).max(100), {
    signs: / ?[%％]$/,
    hint: 'taxRate',
    aliases: '税率, 增值税率, 增值税税率, 营业税率, Tax rate, VAT, VAT rate',
  }),
  unit: { ...ofProduct.unit, hint: 'priceUnit' as const },
  leadDays: column.whole(form.leadDays, {
    aliases:
      '交期, 货期, 交货期, 供货周期, 采购周期, 提前期, 前置天数, 前置时间, Lead time, Delivery days, Delivery time',
  }),
  validFrom: column.date(date, {
    hint: 'validFrom',
    aliases: '生效日期, 生效日, 执行日期, 起始日期, 开始日期, Effective date, Effective from, Start date, Valid from',
  }),
};

export type PriceLine = Line<typeof priceColumns>;
export type PriceSheet = Sheet<typeof priceColumns>;
