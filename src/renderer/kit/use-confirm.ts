import { App, type ModalFuncProps } from 'antd';
import { useEffect, useRef } from 'react';
import { useOnShowing } from '../state/showing';

/** Asks a question that goes away with whatever asked it: when that is closed, or its tab is left, or the user is signed out. */
export function useConfirm(): (question: ModalFuncProps) => void {
  const { modal } = App.useApp();
  const asked = useRef<{ destroy: () => void }>(undefined);
  useOnShowing((showing) => showing || asked.current?.destroy());
  useEffect(() => () => asked.current?.destroy(), []);

  return (question) => {
    asked.current?.destroy();
    asked.current = modal.confirm(question);
  };
}
