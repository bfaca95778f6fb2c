import { Spin } from 'antd';

export const Loading = () => (
  <div className="centred" aria-busy>
    <Spin delay={200} />
  </div>
);
