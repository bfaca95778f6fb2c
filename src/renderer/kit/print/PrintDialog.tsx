import { PrinterOutlined } from '@ant-design/icons';
import { useLayoutEffect, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useT } from '../../state/i18n';
import { useShowing } from '../../state/showing';
import { Dialog } from '../Dialog';
import './print.css';

interface Props {
  title: string;
  /** Choices that change the sheet. They are not printed. */
  controls?: ReactNode;
  /** The sheet. Its tables get ruled lines. */
  children: ReactNode;
}

/** Shows a sheet as it will print. While it is open, printing gives that sheet and nothing else. */
export function PrintDialog({ title, controls, children }: Props) {
  const t = useT();
  const showing = useShowing();
  useLayoutEffect(() => {
    if (!showing) return undefined;
    const { classList } = document.documentElement;
    classList.add('printing-sheet');
    return () => classList.remove('printing-sheet');
  }, [showing]);
  return (
    <Dialog
      title={title}
      width={860}
      okText={t('action.print')}
      okButtonProps={{ icon: <PrinterOutlined aria-hidden /> }}
      cancelText={t('kit.closeSheet')}
      onOk={() => window.print()}
    >
      {controls && <div className="dialog-lead">{controls}</div>}
      <div className="sheet sheet-preview" tabIndex={0} role="document" aria-label={title}>
        {children}
      </div>
      {showing && createPortal(<div className="sheet sheet-printed">{children}</div>, document.body)}
    </Dialog>
  );
}
