import { disabled, joined, note, of, ticked, worded, type RestoreRules } from '@server/system/backups/restore-rules';

export const product = (id: string) =>
  of('product', id, joined('materialCode', 'productName', 'specification', 'brandLabel'));

const yuan = `printf(iif(it.price % 100, '%.4f', '%.2f'), it.price / 10000.0)`;
const offer = joined(of('supplier', 'it.supplierId'), product('it.productId'));

export const restore: RestoreRules = {
  sort: 20,
  records: [
    {
      table: 'category',
      what: 'category.title',
      subject: 'it.name',
      fields: { 'category.field.parentName': of('category', 'it.parentId') },
    },
    {
      table: 'brand',
      what: 'brand.title',
      subject: 'it.name',
      fields: { 'brand.field.code': 'it.code', 'brand.field.contact': 'it.contact' },
    },
    {
      table: 'taxBasis',
      what: 'tax.title',
      subject: 'it.actorName',
      fields: {
        'tax.side.net': ticked('not it.withTax'),
        'tax.side.gross': ticked('it.withTax'),
        'tax.field.usualRate': 'it.usualRate / 100.0',
      },
    },
    {
      table: 'supplier',
      what: 'supplier.title',
      subject: 'it.name',
      fields: {
        'supplier.field.contact': 'it.contact',
        'supplier.field.phone': 'it.phone',
        'supplier.field.address': 'it.address',
        'supplier.field.taxRate': 'it.taxRate / 100.0',
        'supplier.field.leadDays': 'it.leadDays',
        'supplier.field.consigned': ticked('it.consigned'),
        ...note,
        ...disabled,
      },
    },
    {
      table: 'product',
      what: 'product.title',
      subject: product('it.id'),
      edited: 'it.mergedIntoId is null',
      fields: {
        'field.categoryName': of('category', 'it.categoryId'),
        'field.brandName': of('brand', 'it.brandId'),
        'field.price': yuan,
        'product.field.material': 'it.material',
        'product.field.supplierName': of('supplier', 'it.supplierId'),
        'product.field.supplierContact': 'it.ownContact',
        'product.kind.consumable': ticked(`it.kind = 'consumable'`),
        'product.kind.lent': ticked(`it.kind = 'lent'`),
        'product.field.marked': ticked('it.marked'),
        'product.field.auditExempt': ticked('it.auditExempt'),
        'product.field.loanDays': 'nullif(it.loanDays, 0)',
        'product.field.calibrationMonths': 'nullif(it.calibrationMonths, 0)',
        'product.field.packSize': 'nullif(it.packSize, 1)',
        'field.packUnit': 'it.packUnit',
        'field.pieceUnit': 'it.pieceUnit',
        'product.field.minStock': 'nullif(it.minStock, 0)',
        ...disabled,
      },
    },
    {
      table: 'supplierPrice',
      what: 'supplierPrice.title',
      subject: offer,
      added: `it.source = 'list'`,
      edited: false,
      fields: { 'field.price': yuan, 'supplierPrice.field.validFrom': 'it.validFrom' },
    },
    {
      table: 'supplierProduct',
      what: 'supplierPrice.title',
      subject: offer,
      added: `(it.supplierCode <> '' or it.leadDays is not null)`,
      edited: '(it.supplierCode <> was.supplierCode or it.leadDays is not was.leadDays)',
      fields: { 'supplierPrice.field.supplierCode': 'it.supplierCode', 'supplierPrice.field.leadDays': 'it.leadDays' },
    },
    {
      table: 'productBarcode',
      what: 'barcode.title',
      subject: product('it.productId'),
      fields: { 'barcode.field.code': 'it.code', 'barcode.field.quantity': 'it.quantity' },
    },
    {
      table: 'productSubstitute',
      what: 'substitute.title',
      subject: product('it.productId'),
      fields: { 'substitute.field.substituteId': product('it.substituteId') },
    },
  ],
  bookings: [
    {
      table: 'productMerge',
      at: 'it.mergedAt',
      what: worded('merge.merged'),
      subject: product('it.productId'),
      toName: product('it.intoId'),
      actorName: 'it.actorName',
    },
  ],
};
