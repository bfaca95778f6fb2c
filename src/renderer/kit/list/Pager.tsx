import { Pagination } from 'antd';
import { useT } from '../../state/i18n';
import { formatNumber } from '../format';

interface Props {
  total: number;
  pageNum: number;
  pageSize: number;
  onChange: (pageNum: number, pageSize: number) => void;
}

const pageSizes = [10, 20, 30, 50];

export function Pager({ total, pageNum, pageSize, onChange }: Props) {
  const t = useT();
  return (
    <Pagination
      className="pager"
      align="end"
      total={total}
      current={pageNum}
      pageSize={pageSize}
      pageSizeOptions={pageSizes}
      showSizeChanger
      showQuickJumper
      showTotal={() => t('kit.total', { total: formatNumber(total) })}
      onChange={onChange}
    />
  );
}
