/** Where the built-in menu puts the pages that other pages link to. */
export const cribPaths = {
  slots: '/cutlerycabinet/slots',
  holdings: '/cutlerycabinet/holdings',
  inventory: '/stock/inventory',
  ledger: '/stock/ledger',
  products: '/catalogue/products',
  categories: '/catalogue/categories',
  brands: '/catalogue/brands',
  cabinets: '/catalogue/cabinets',
};
