// Text as people type it, brought to the form that they meant.

const toHalfWidth = (text: string) =>
  text.replace(/[！-～]/g, (mark) => String.fromCharCode(mark.charCodeAt(0) - 0xfee0));

const withoutStraySpaces = (text: string) =>
  text
    .replace(/[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** Full-width digits and letters become ordinary ones, with the marks between them. Chinese punctuation stays. */
export const tidyText = (text: string) =>
  withoutStraySpaces(text).replace(/[０-９Ａ-Ｚａ-ｚ]+(?:[－．／＊＠＿]+[０-９Ａ-Ｚａ-ｚ]+)*/g, toHalfWidth);

export const tidyCode = (text: string) => toHalfWidth(withoutStraySpaces(text));

/** Equal for texts that differ only in letter case, width or spaces. */
export const folded = (text: string) =>
  (/[^\0 -~\u0370-\u03ff\u4e00-\u9fff×]/.test(text) ? tidyCode(text) : text).toLowerCase().replaceAll(' ', '');

/** What people write in a cell that has no value. */
export const standsForNothing = /^(?:[-–—－/／\\]+|无|無|n\/a)$/i;

/** And in one that is the same as the cell above. */
export const dittoMark = /^(?:同上|〃|ditto)$/i;
