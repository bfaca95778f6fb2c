import type { Defaulted, Editable, Identified } from '@server/core/db/schema';

declare module '@server/core/db/schema' {
  interface Tables {
    category: Editable & {
      parentId: number | null;
      name: string;
      initials: Defaulted<string>;
      sort: Defaulted<number>;
      /** It holds the products that were given no category. */
      isFallback: Defaulted<number>;
    };
    productBarcode: Editable & { productId: number; code: string; quantity: number };
    /** When the product is out, the substitute is offered. The way back is a row of its own. */
    productSubstitute: Editable & { productId: number; substituteId: number };
    product: Editable & {
      productName: string;
      initials: string;
      specification: string;
      categoryId: number;
      brandId: number;
      /** Of one piece, in hundredths of a fen. `amountOf` makes fen of it. */
      price: Defaulted<number>;
      material: string;
      materialCode: string;
      picture: string;
      supplierId: number | null;
      /** Whom to ask about this product, if that is not its supplier's usual contact. */
      ownContact: Defaulted<string>;
      kind: 'returnable' | 'consumable' | 'lent';
      /** Above 0, each piece is a gauge that must be calibrated this often. */
      calibrationMonths: Defaulted<number>;
      loanDays: number;
      marked: number;
      auditExempt: number;
      packSize: number;
      packUnit: Defaulted<string>;
      pieceUnit: Defaulted<string>;
      /** These four are in millimetres. */
      diameter: number | null;
      cornerRadius: number | null;
      cuttingLength: number | null;
      overallLength: number | null;
      flutes: number | null;
      cuttingEdges: number | null;
      thread: Defaulted<string>;
      minStock: number;
      enabled: number;
      /** The product that stands for it since a merge, at the end of any chain. It is then disabled, and in no list. */
      mergedIntoId: number | null;
      /** The brand as it shows beside the product. This and the rest are derived: see `derived.ts`. */
      brandLabel: string;
      nameKey: string;
      specificationKey: string;
      searchText: string;
      nameOrder: string;
      specificationOrder: string;
      codeOrder: string;
    };
    /** What a supplier calls a product, and its lead days where they are not the supplier's usual ones. */
    supplierProduct: Editable & {
      productId: number;
      supplierId: number;
      supplierCode: Defaulted<string>;
      leadDays: number | null;
    };
    /** On any day, the price with the latest `validFrom` up to it holds. Among equals, the one entered last. */
    supplierPrice: Identified & {
      productId: number;
      supplierId: number;
      price: number;
      /** Empty for the price that a product had before its history began. */
      validFrom: string;
      source: 'list' | 'product';
      actorName: string;
      enteredAt: number;
    };
    /** One row, once the factory has said whether its amounts include tax. Rates are in hundredths of a percent. */
    taxBasis: Editable & { withTax: number; usualRate: number; actorName: string; saidAt: number };
    /** Each merge as it was made. */
    productMerge: Identified & { productId: number; intoId: number; actorName: string; mergedAt: number };
    /** Two look-alikes that someone has said are not the same. The lower id comes first. */
    distinctPair: { productId: number; otherId: number };
  }
}
