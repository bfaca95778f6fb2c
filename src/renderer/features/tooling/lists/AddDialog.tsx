import { Checkbox } from 'antd';
import { useState, type ReactNode } from 'react';
import { Dialog } from '@renderer/kit/Dialog';
import { useClose } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';
import type { Draft } from './drafts';

/** What the editor gives a dialog that adds lines to one operation. */
export interface Adding {
  operation: string;
  drafts: readonly Draft[];
  onAdd: (drafts: Draft[]) => void;
}

export interface Offer {
  /** Stays the same while the dialog is open. */
  id: string;
  title: string;
  draft: () => Draft;
  figures: ReactNode[];
  /** Why it starts unticked. */
  doubt?: string;
}

interface Props extends Pick<Adding, 'onAdd'> {
  title: string;
  headings: string[];
  offers: readonly Offer[];
  /** Above the offers. */
  children: ReactNode;
}

/** Offers lines to tick. They go into the editor, which still has to be saved. */
export function AddDialog({ title, headings, offers, onAdd, children }: Props) {
  const t = useT();
  const close = useClose();
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const isTicked = ({ id, doubt }: Offer) => ticks[id] ?? !doubt;
  const ticked = offers.filter(isTicked);
  function add() {
    onAdd(ticked.map(({ draft }) => draft()));
    close();
  }
  return (
    <Dialog
      keyboard
      title={title}
      width={940}
      okText={t('toolList.addTicked', { total: ticked.length })}
      okButtonProps={{ disabled: ticked.length === 0 }}
      onOk={add}
    >
      <div className="dialog-lead">{children}</div>
      {offers.length > 0 && (
        <table className="tool-offers">
          <thead>
            <tr>
              {[t('toolList.field.productId'), ...headings].map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {offers.map((offer) => (
              <tr key={offer.id}>
                <td>
                  <Checkbox
                    checked={isTicked(offer)}
                    onChange={({ target }) => setTicks({ ...ticks, [offer.id]: target.checked })}
                  >
                    {offer.title}
                  </Checkbox>
                  {offer.doubt && <small className="muted">{offer.doubt}</small>}
                </td>
                {headings.map((heading, index) => (
                  <td key={heading}>{offer.figures[index]}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Dialog>
  );
}
