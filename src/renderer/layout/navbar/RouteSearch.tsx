import { SearchOutlined } from '@ant-design/icons';
import { Modal, type InputRef } from 'antd';
import { useEffect, useRef, useState } from 'react';
import { useT } from '../../state/i18n';
import type { RouteTable } from '../routes';
import { useOpenPage } from '../tabs/use-open-page';
import { IconButton } from './IconButton';
import { RouteFinder } from './RouteFinder';

export function RouteSearch({ routes }: { routes: RouteTable }) {
  const t = useT();
  const openPage = useOpenPage(routes);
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

  function choose(path: string) {
    setOpen(false);
    openPage(path);
  }

  return (
    <>
      <IconButton
        label={t('layout.search.title')}
        title={t('layout.search.hint')}
        aria-keyshortcuts="Control+K"
        icon={<SearchOutlined />}
        onClick={() => setOpen(true)}
      />
      {/* It opens without animation, so that the first letters typed after Ctrl+K are not lost. */}
      <Modal
        open={open}
        destroyOnHidden
        maskTransitionName=""
        onCancel={() => setOpen(false)}
        title={t('layout.search.title')}
        footer={null}
        transitionName=""
        afterOpenChange={(opened) => opened && input.current?.focus()}
      >
        <RouteFinder ref={input} navigation={routes.navigation} onChoose={choose} />
      </Modal>
    </>
  );
}
