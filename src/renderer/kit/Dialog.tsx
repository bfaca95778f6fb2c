import { Modal, type ModalProps } from 'antd';
import { useContext } from 'react';
import { ShowingContext } from '../api/queries';
import { useClose, usePage } from './page-context';
import './dialog.css';

/** A page's dialog, opened with `usePage().show`. Neither a click outside nor Escape closes it. */
export function Dialog(props: ModalProps) {
  const { container } = usePage();
  const close = useClose();
  const showing = useContext(ShowingContext);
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
