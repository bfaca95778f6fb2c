import { SearchOutlined } from '@ant-design/icons';
import { Modal, type InputRef } from 'antd';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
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
  const [typed, setTyped] = useState('');
  const input = useRef<InputRef>(null);
  /** The dialog takes a moment to open, and a quick hand has gone on typing by then. */
  const awaitsFocus = useRef(false);

  function show() {
    if (open) return;
    awaitsFocus.current = true;
    setTyped('');
    setOpen(true);
  }

  function close() {
    awaitsFocus.current = false;
    setOpen(false);
  }

  function onOpenChange(opened: boolean) {
    if (!opened) return;
    awaitsFocus.current = false;
    input.current?.focus({ cursor: 'end' });
  }

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    // A browser's autofill sends key events that have no key, which these patterns turn down.
    const isCommand = event.ctrlKey || event.metaKey;
    if (isCommand && !event.altKey && !event.shiftKey && /^k$/i.test(event.key)) show();
    else if (awaitsFocus.current && !isCommand && /^.$/u.test(event.key)) setTyped((text) => text + event.key);
    else return;
    event.preventDefault();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    window.addEventListener('keydown', listener);
    return () => window.removeEventListener('keydown', listener);
  }, []);

  const label = t(findsRecords ? 'find.box' : 'find.pagesOnly');
  return (
    <>
      <button type="button" className="search-box" aria-label={label} aria-keyshortcuts="Control+K" onClick={show}>
        <SearchOutlined aria-hidden />
        <span className="search-box-label">{label}</span>
        <kbd aria-hidden>{t('find.keys')}</kbd>
      </button>
      {/* It opens without animation, since an input method cannot begin until the box has the focus. */}
      <Modal
        open={open}
        destroyOnHidden
        maskTransitionName=""
        onCancel={close}
        title={label}
        footer={null}
        width={620}
        style={{ top: 64 }}
        transitionName=""
        afterOpenChange={onOpenChange}
      >
        <Finder ref={input} routes={routes} open={open} typed={typed} setTyped={setTyped} onDone={close} />
      </Modal>
    </>
  );
}
