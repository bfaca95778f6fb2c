// Pieces of SQL that name the replaced file's records in words.
export const of = (table: string, id: string, column = 'name') =>
  `(select ${column} from today."${table}" where id = ${id})`;
export const joined = (...parts: string[]) => `concat_ws(' · ', ${parts.map((part) => `nullif(${part}, '')`).join()})`;
export const person = (id: string) => of('user', id, 'nickName');
export const product = (id: string) => of('product', id, joined('materialCode', 'productName', 'specification'));
export const slotName = (id: string) => of('slot', id, `${of('cabinet', 'cabinetId')} || ' ' || position`);
