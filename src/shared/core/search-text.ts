// How text is spelled for searching and for sorting. Products store these keys, so a change here needs a migration
// that fills them again.

/** The ways to write a diameter and "by", under the letter that stands for them. Two are Cyrillic look-alikes. */
export const sizeSigns = { d: 'ΦφØø⌀∅Фф', x: '×*✕' };

const signs = Object.entries(sizeSigns).map(([letter, all]) => [letter, new RegExp(`[${all}]`, 'g')] as const);

function spelled(text: string) {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}/gu, '')
    .replace(/(\d)。(?=\d)/g, '$1.')
    // SQLite's `like` takes these for U+FFFD, and PostgreSQL's does not, so private-use ones stand in.
    .replaceAll('\ufffe', '\uf8fe')
    .replaceAll('\uffff', '\uf8ff');
  return signs.reduce((result, [letter, pattern]) => result.replace(pattern, letter), plain);
}

/** Equal for texts that differ only in Φ, Ø or D, in ×, x or *, in width, in letter case or in spaces. */
export const searchKey = (text: string) => spelled(text).replace(/\s/g, '');

const mostWords = 8;

/** The words of a search, which may come in any order. */
export const wordsOf = (typed = '') => [...new Set(typed.split(/\s+/))].filter(Boolean).slice(0, mostWords);

/** Whether each word that was typed is in the text, however either is spelled. */
export function hasWords(text: string, typed: string) {
  const key = searchKey(text);
  return wordsOf(typed).every((word) => key.includes(searchKey(word)));
}

/**
 * Sorts by code point as people sort the text: Z2 before Z10, and 2.5 before 3. Each number is padded to ten digits and
 * put between `#` and `!`. The database function `sort_key` gives the same.
 */
export const sortKey = (text: string) =>
  text
    .replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    .replace(/\d+(?:\.\d+)?/g, '#000000000$&!')
    .replace(/#0*(\d{10})/g, '#$1');

/** The sort key in the search's spelling, so that D4 lies between Φ3 and Φ5, and Φ10.0 is Φ10. */
export const sizeKey = (text: string) =>
  sortKey(spelled(text).replace(/(\d)(?:\.0+|(\.\d*[1-9])0+)(?!\d)/g, '$1$2')).replace(/\s/g, '');
