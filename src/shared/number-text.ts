/** An optional sign, an integer without leading zeros, and optional decimals. Stricter than `Number`, which takes '' and '0x1F'. */
export const isNumberText = (text: string) => /^[+-]?(0|[1-9]\d*)(\.\d+)?$/.test(text);
