import { Pagination, Select } from 'antd';
import { useRef } from 'react';
import { useT } from '../../state/i18n';
import { formatNumber } from '../format';
import { scrollToTop } from './scroll-to-top';

interface Props {
  total: number;
  pageNum: number;
  pageSize: number;
  pageSizes?: readonly number[];
  onChange: (pageNum: number, pageSize: number) => void;
}

const usualSizes = [10, 20, 30, 50];

/** Total, sizes, previous, pages, next and jumper. antd would put the sizes after the pages, so they are drawn here. */
export function Pager({ total, pageNum, pageSize, pageSizes = usualSizes, onChange }: Props) {
  const t = useT();
  const element = useRef<HTMLDivElement>(null);

  function turn(page: number, size: number) {
    onChange(page, size);
    if (element.current?.parentElement) scrollToTop(element.current.parentElement);
  }

  return (
    <div ref={element} className="pager">
      <span>{t('kit.total', { total: formatNumber(total) })}</span>
      <Select
        aria-label={t('kit.pageSize')}
        value={pageSize}
        options={pageSizes.map((size) => ({ value: size, label: t('kit.perPage', { size }) }))}
        popupMatchSelectWidth={false}
        onChange={(size) => turn(1, size)}
      />
      <Pagination
        total={total}
        current={pageNum}
        pageSize={pageSize}
        showSizeChanger={false}
        showQuickJumper
        responsive
        onChange={turn}
      />
    </div>
  );
}
