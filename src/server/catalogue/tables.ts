import type { Defaulted, Editable } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    category: Editable & {
      parentId: number | null;
      name: string;
      initials: Defaulted<string>;
      sort: Defaulted<number>;
    };
    product: Editable & {
      productName: string;
      initials: string;
      specification: string;
      categoryId: number;
      brandId: number;
      price: number;
      material: string;
      materialCode: string;
      picture: string;
      supplierName: string;
      supplierContact: string;
      kind: 'returnable' | 'consumable';
      loanDays: number;
      marked: number;
      auditExempt: number;
      packSize: number;
      minStock: number;
      enabled: number;
    };
  }
}
