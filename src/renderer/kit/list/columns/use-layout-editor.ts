import { App } from 'antd';
import { useState } from 'react';
import { layouts, type View } from '@shared/system/tables';
import { submit, useRead } from '../../../api/queries';
import { useT } from '../../../state/i18n';
import { useDraft } from './use-draft';

/** The column editor's behaviour, for the dialog and the page alike. */
export function useLayoutEditor(initial: { tableId: number; view?: View }) {
  const t = useT();
  const { modal } = App.useApp();
  const [target, setTarget] = useState({ tableId: initial.tableId, view: initial.view ?? 'me' });
  const query = useRead(layouts.get, target, { quiet: true });
  const draft = useDraft(query);
  const layout = draft.value;

  /** Asks first if that would lose changes. */
  function leave(next: () => void) {
    const go = () => {
      draft.discard();
      next();
    };
    if (!draft.changed) return go();
    modal.confirm({
      title: t('kit.discardQuestion'),
      okText: t('kit.discard'),
      cancelText: t('kit.keepEditing'),
      onOk: go,
    });
  }

  const save = async () =>
    !!layout && draft.send(() => submit(layouts.edit, { ...layout, ...target }, { quiet: true }), t('kit.edited'));

  const reset = () =>
    modal.confirm({
      title: t(`columns.resetQuestion.${target.view}`),
      onOk: async () =>
        void (await draft.send(() => submit(layouts.reset, target, { quiet: true }), t('columns.wasReset'))),
    });

  const open = (change: Partial<typeof target>) => leave(() => setTarget({ ...target, ...change }));
  return { ...target, query, draft, open, leave, save, reset };
}

export type LayoutEditing = ReturnType<typeof useLayoutEditor>;
