import { Pagination, Select } from 'antd';
import { useRef } from 'react';
import { useT } from '../../state/i18n';
import { formatNumber } from '../format';

const duration = 800;
const takingOver = ['wheel', 'pointerdown', 'keydown'];

const easeInOut = (time: number) => (1 - Math.cos(Math.PI * time)) / 2;

/** The rows of the table in `holder`, and all that scrolls around it, up to the dialog that it may be in. */
function scrolledAround(holder: Element): Element[] {
  const found = [...holder.querySelectorAll('.ant-table-body')];
  for (let at: Element | null = holder; at && at.role !== 'dialog'; at = at.parentElement) found.push(at);
  return found.filter((element) => element.scrollTop > 0);
}

/** Glides back to a table's first row, or jumps for those who ask for less motion. It gives way as soon as the user acts. */
function scrollToTop(holder: Element) {
  const starts = scrolledAround(holder).map((element) => ({ element, top: element.scrollTop }));
  const moveTo = (done: number) => starts.forEach(({ element, top }) => element.scrollTo({ top: top * (1 - done) }));
  if (starts.length === 0 || matchMedia('(prefers-reduced-motion: reduce)').matches) return moveTo(1);

  const began = performance.now();
  const over = new AbortController();
  for (const type of takingOver)
    addEventListener(type, () => over.abort(), { signal: over.signal, capture: true, passive: true });

  requestAnimationFrame(function step() {
    if (over.signal.aborted) return;
    const time = Math.min(1, (performance.now() - began) / duration);
    moveTo(easeInOut(time));
    if (time < 1) requestAnimationFrame(step);
    else over.abort();
  });
}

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
