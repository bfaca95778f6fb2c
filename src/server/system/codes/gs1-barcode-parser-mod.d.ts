declare module 'gs1-barcode-parser-mod' {
  /** Throws if the text is no GS1 element string. */
  export function parseBarcode(text: string): { parsedCodeItems: { ai: string; data: string | number | Date }[] };
}
