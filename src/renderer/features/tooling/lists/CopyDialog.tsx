import { Flex, Select } from 'antd';
import { useState } from 'react';
import { readTNumber } from '@shared/tooling/t-numbers';
import { setupSheets, toolListLookups, type SetupSheet } from '@shared/tooling/tool-lists';
import { products } from '@shared/catalogue/products';
import { useRead } from '@renderer/api/queries';
import { Picker } from '@renderer/kit/inputs/Picker';
import { useT } from '@renderer/state/i18n';
import { AddDialog, type Adding, type Offer } from './AddDialog';
import { draftOf, newDraft, type Draft } from './drafts';

interface Props extends Adding {
  /** The part that is being edited, with its lists as they are typed, and the id of the operation to add to. */
  here: Pick<SetupSheet, 'part' | 'operations'> & { lists: Record<number, Draft[]>; id: number };
}

const headings = ['tNumber', 'mounted', 'edges', 'piecesPerEdge'] as const;

/** Copies lines from an operation of another part, or from another operation of this one. */
export function CopyDialog({ here, operation, drafts, onAdd }: Props) {
  const t = useT();
  const [otherId, setOtherId] = useState<number>();
  const [chosenId, setChosenId] = useState<number>();
  const isOther = !!otherId && otherId !== here.part.id;
  const other = useRead(setupSheets.ofPart, { id: otherId ?? 0 }, { enabled: isOther }).data;

  const sources = (isOther ? (other?.operations ?? []) : here.operations)
    .map((one) => ({
      ...one,
      drafts: isOther ? one.lines.map(draftOf) : (here.lists[one.id] ?? []).filter(({ productId }) => productId),
    }))
    .filter((one) => one.id !== here.id && one.drafts.length > 0);
  const source =
    sources.find(({ id }) => id === chosenId) ?? sources.find(({ name }) => name === operation) ?? sources[0];
  // A product that was chosen just now is known only by its id.
  const ids = source?.drafts.flatMap(({ productId, title }) => (!title && productId) || []) ?? [];
  const names = useRead(products.options, { ids }, { enabled: ids.length > 0 }).data;

  const isListed = ({ productId, tNumber }: Draft) =>
    drafts.some((one) => one.productId === productId && readTNumber(one.tNumber) === readTNumber(tNumber));
  const offers = (source?.drafts ?? []).map((draft, index): Offer => {
    const { key: _key, refused: _refused, ...values } = draft;
    const doubt = draft.disabled ? 'toolList.isDisabled' : isListed(draft) && 'toolList.doubt.listed';
    return {
      id: `${source?.id} ${index}`,
      title: draft.title ?? names?.find(({ value }) => value === draft.productId)?.label ?? '…',
      draft: () => newDraft(values),
      doubt: doubt ? t(doubt) : undefined,
      figures: headings.map((name) => draft[name] ?? '-'),
    };
  });
  return (
    <AddDialog
      title={`${t('toolList.copyTo')} · ${operation}`}
      headings={headings.map((name) => t(`toolList.field.${name}`))}
      offers={offers}
      onAdd={onAdd}
    >
      <Flex gap={8} className="tool-source">
        <Picker
          aria-label={t('toolList.field.partName')}
          from={toolListLookups.listedParts}
          placeholder={t('toolList.choosePart')}
          value={otherId}
          onChange={(id) => setOtherId(typeof id === 'number' ? id : undefined)}
        />
        {source && (
          <Select
            aria-label={t('toolList.field.operationName')}
            value={source.id}
            options={sources.map(({ id, sequence, name }) => ({ value: id, label: `${sequence}. ${name}` }))}
            onChange={setChosenId}
          />
        )}
      </Flex>
    </AddDialog>
  );
}
