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
    /** Each merge as it was made. */
    productMerge: Identified & { productId: number; intoId: number; actorName: string; mergedAt: number };
    /** Two look-alikes that someone has said are not the same. The lower id comes first. */
    distinctPair: { productId: number; otherId: number };
  }
}
