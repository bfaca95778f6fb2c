import { App, type ModalFuncProps } from 'antd';
import { useContext, useEffect, useRef } from 'react';
import { ShowingContext } from '../api/queries';

/** Asks a question that goes away with whatever asked it: when that is closed, or its tab is left, or the user is signed out. */
export function useConfirm(): (question: ModalFuncProps) => void {
  const { modal } = App.useApp();
  const showing = useContext(ShowingContext);
  const asked = useRef<{ destroy: () => void }>(undefined);
  useEffect(() => (showing ? () => asked.current?.destroy() : undefined), [showing]);

  return (question) => {
    asked.current?.destroy();
    asked.current = modal.confirm(question);
  };
}
