import { Checkbox } from 'antd';
import { useState } from 'react';
import { counts, type Count } from '@shared/crib/counts';
import { useRead } from '@renderer/api/queries';
import { Loaded } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { signed } from './signed';

/** For products that the books do not have there. */
const spareRows = ['a', 'b', 'c'];

/** An open count prints as a sheet to fill in, by default without the book figures. A closed one prints its result. */
export function PrintedSheet({ count }: { count: Count }) {
  const t = useT();
  const counting = count.status === 'counting';
  const [withBook, setWithBook] = useState(!counting);
  const query = useRead(counts.sheet, { id: count.id });
  const columns = [
    ...(count.place === 'cabinet' ? (['position'] as const) : []),
    ...(['productName', 'specification', 'materialCode'] as const),
    ...(withBook ? (['book', 'counted', 'difference'] as const) : (['counted'] as const)),
  ];
  return (
    <PrintDialog
      title={t('count.sheet')}
      controls={
        <Checkbox checked={withBook} onChange={({ target }) => setWithBook(target.checked)}>
          {t('count.withBook')}
        </Checkbox>
      }
    >
      <h2>{`${t('count.sheet')} ${count.code}`}</h2>
      <p>{[count.placeName, count.creatorName, count.createdAt, count.note].filter(Boolean).join(' · ')}</p>
      <Loaded query={query}>
        {(lines) => (
          <table>
            <thead>
              <tr>
                {columns.map((key) => (
                  <th key={key}>{t.field('count', key)}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {lines.map((line) => (
                <tr key={line.id}>
                  {columns.map((key) => (
                    <td key={key}>{key === 'difference' ? signed(line.difference) : line[key]}</td>
                  ))}
                </tr>
              ))}
              {counting &&
                spareRows.map((row) => (
                  <tr key={row} style={{ height: '8mm' }}>
                    {columns.map((key) => (
                      <td key={key} />
                    ))}
                  </tr>
                ))}
            </tbody>
          </table>
        )}
      </Loaded>
      <p style={{ marginTop: '8mm' }}>{t('count.signatures')}</p>
    </PrintDialog>
  );
}
