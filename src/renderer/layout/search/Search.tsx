import { SearchOutlined } from '@ant-design/icons';
import { Modal, type InputRef } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { find } from '@shared/system/find';
import { useBackend } from '../../state/backend';
import { useT } from '../../state/i18n';
import type { RouteTable } from '../routes';
import { Finder } from './Finder';
import './search.css';

/** The box in the top bar, and the dialog that it or Ctrl+K opens. */
export function Search({ routes }: { routes: RouteTable }) {
  const t = useT();
  const findsRecords = useBackend().has(find.search);
  const [open, setOpen] = useState(false);
  const input = useRef<InputRef>(null);

  useEffect(() => {
    function onKeyDown(event: KeyboardEvent) {
      // A browser's autofill sends key events that have no key.
      if (!(event.ctrlKey || event.metaKey) || event.altKey || event.shiftKey || !/^k$/i.test(event.key)) return;
      event.preventDefault();
      setOpen(true);
    }
    window.addEventListener('keydown', onKeyDown);
    return () => window.removeEventListener('keydown', onKeyDown);
  }, []);

  const label = t(findsRecords ? 'find.box' : 'find.pagesOnly');
  return (
    <>
      <button
        type="button"
        className="search-box"
        aria-label={label}
        aria-keyshortcuts="Control+K"
        onClick={() => setOpen(true)}
      >
        <SearchOutlined aria-hidden />
        <span className="search-box-label">{label}</span>
        <kbd aria-hidden>{t('find.keys')}</kbd>
      </button>
      {/* It opens without animation, so that the first letters typed after Ctrl+K are not lost. */}
      <Modal
        open={open}
        destroyOnHidden
        maskTransitionName=""
        onCancel={() => setOpen(false)}
        title={label}
        footer={null}
        width={620}
        style={{ top: 64 }}
        transitionName=""
        afterOpenChange={(opened) => opened && input.current?.focus()}
      >
        <Finder ref={input} routes={routes} open={open} onDone={() => setOpen(false)} />
      </Modal>
    </>
  );
}
