import { Modal, type ModalProps } from 'antd';
import { useShowing } from '../state/showing';
import { useClose, usePage } from './page-context';
import './dialog.css';

/** A page's dialog, opened with `usePage().show`. Neither a click outside nor Escape closes it. */
export function Dialog(props: ModalProps) {
  const { container } = usePage();
  const close = useClose();
  const showing = useShowing();
  return (
    <Modal
      open
      centered
      className="dialog"
      getContainer={container}
      mask={{ closable: false }}
      keyboard={false}
      focusable={{ trap: showing }}
      onCancel={close}
      {...props}
    />
  );
}
