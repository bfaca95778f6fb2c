import { disabled, joined, of, ticked, type RestoreRules } from '@server/system/backups/restore-rules';

export const product = (id: string) => of('product', id, joined('materialCode', 'productName', 'specification'));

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
      table: 'product',
      what: 'product.title',
      subject: product('it.id'),
      fields: {
        'field.categoryName': of('category', 'it.categoryId'),
        'field.brandName': of('brand', 'it.brandId'),
        'field.price': `printf('%.2f', it.price / 100.0)`,
        'product.field.material': 'it.material',
        'product.field.supplierName': 'it.supplierName',
        'product.field.supplierContact': 'it.supplierContact',
        'product.kind.consumable': ticked(`it.kind = 'consumable'`),
        'product.field.marked': ticked('it.marked'),
        'product.field.auditExempt': ticked('it.auditExempt'),
        'product.field.loanDays': 'nullif(it.loanDays, 0)',
        'product.field.packSize': 'nullif(it.packSize, 1)',
        'product.field.minStock': 'nullif(it.minStock, 0)',
        ...disabled,
      },
    },
  ],
};
