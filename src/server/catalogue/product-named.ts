import { sql } from 'kysely';

/** `productTitle` in SQL, for the product that a query calls `table`. Null where a left join found none. */
export function productNamed<Name extends string | null = string>(table: string) {
  const [name, specification, brand] = ['productName', 'specification', 'brandLabel'].map((one) =>
    sql.ref(`${table}.${one}`),
  );
  return sql<Name>`(trim(${name} || ' ' || ${specification}) || case ${brand} when '' then '' else ' (' || ${brand} || ')' end)`;
}
