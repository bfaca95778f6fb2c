import { PrinterOutlined } from '@ant-design/icons';
import { useEffect, useLayoutEffect, useRef, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { useT } from '../../state/i18n';
import { useShowing } from '../../state/showing';
import { Dialog } from '../Dialog';
import { useClose } from '../page-context';
import { useConfirm } from '../use-confirm';
import './print.css';

interface Props {
  title: string;
  /** Choices that change the sheet. They are not printed. */
  controls?: ReactNode;
  /** For a sheet that cannot be shown again: asked before it is closed unprinted. */
  unprintedQuestion?: string;
  /** In millimetres, and without margins. By default the printer's paper. */
  pageSize?: { width: number; height: number };
  /** There is nothing to print yet. */
  disabled?: boolean;
  /** The sheet. Its tables get ruled lines. */
  children: ReactNode;
}

/** Shows a sheet as it will print. While it is open, printing gives that sheet and nothing else. */
export function PrintDialog({ title, controls, unprintedQuestion, pageSize, disabled, children }: Props) {
  const t = useT();
  const showing = useShowing();
  const close = useClose();
  const confirm = useConfirm();
  const printed = useRef(false);
  // The browser's own menu prints the sheet too.
  useEffect(() => {
    const note = () => void (printed.current ||= showing);
    window.addEventListener('beforeprint', note);
    return () => window.removeEventListener('beforeprint', note);
  }, [showing]);

  function leave() {
    if (!unprintedQuestion || printed.current) return close();
    confirm({
      title: unprintedQuestion,
      okText: t('kit.closeSheet'),
      okButtonProps: { danger: true },
      focusable: { autoFocusButton: 'cancel' },
      onOk: close,
    });
  }

  useLayoutEffect(() => {
    if (!showing) return undefined;
    const { classList } = document.documentElement;
    classList.add('printing-sheet');
    return () => classList.remove('printing-sheet');
  }, [showing]);

  const pageRule = pageSize && `@page { size: ${pageSize.width}mm ${pageSize.height}mm; margin: 0 }`;
  const printedCopy = (
    <div className="sheet sheet-printed">
      {pageRule && <style>{pageRule}</style>}
      {children}
    </div>
  );
  return (
    <Dialog
      title={title}
      width={860}
      okText={t('action.print')}
      okButtonProps={{ icon: <PrinterOutlined aria-hidden />, disabled }}
      cancelText={t('kit.closeSheet')}
      onOk={() => window.print()}
      onCancel={leave}
    >
      {controls && <div className="dialog-lead">{controls}</div>}
      <div className="sheet sheet-preview" data-paged={!!pageSize} tabIndex={0} role="document" aria-label={title}>
        {children}
      </div>
      {showing && createPortal(printedCopy, document.body)}
    </Dialog>
  );
}
