import { productTitle } from '@shared/catalogue/products';
import type { Received } from '@shared/core/api/route';
import { listProposals, measuredPerEdge } from '@shared/tooling/proposal';
import { useRead } from '@renderer/api/queries';
import { formatNumber } from '@renderer/kit/format';
import { Loaded } from '@renderer/kit/Loaded';
import { useT } from '@renderer/state/i18n';
import { AddDialog, type Adding, type Offer } from './AddDialog';
import { newDraft } from './drafts';

type Proposed = Received<typeof listProposals.ofOperation>['lines'][number];

const headings = ['runs', 'taken', 'made', 'lastTakenAt', 'edges', 'piecesPerEdge'] as const;

/** What was taken for an operation before, with the evidence for each line. */
export function ProposalDialog({ id, operation, drafts, onAdd }: Adding & { id: number }) {
  const t = useT();
  const query = useRead(listProposals.ofOperation, { id }, { quiet: true });
  const { lines = [], runs = 0 } = query.data ?? {};
  const isListed = (productId: number) => drafts.some((draft) => draft.productId === productId);

  function doubtAbout(line: Proposed) {
    if (isListed(line.productId)) return t('toolList.doubt.listed');
    if (line.alternativeIds.some(isListed)) return t('toolList.doubt.alternativeListed');
    if (line.stray) return t('toolList.doubt.stray');
    // Of two brands, the one in use now. Both would be counted as needed.
    const isLater = (other: Proposed) =>
      (other.lastTakenAt.localeCompare(line.lastTakenAt) || other.productId - line.productId) > 0;
    const later = lines.find(
      (other) => line.alternativeIds.includes(other.productId) && !other.stray && isLater(other),
    );
    return later && t('toolList.doubt.replaced', { name: productTitle(later) });
  }

  const offers = lines.map((line): Offer => {
    const { productId, lent, edges, life } = line;
    const title = productTitle(line);
    const piecesPerEdge = life ? measuredPerEdge(life, [{ mounted: 1, edges }]) : undefined;
    const measured = life && t('toolList.measured', { life: formatNumber(piecesPerEdge ?? 0), tools: life.tools });
    return {
      id: String(productId),
      title,
      draft: () => newDraft({ productId, title, lent, mounted: 1, edges, piecesPerEdge }),
      doubt: doubtAbout(line),
      figures: [
        `${line.runs} / ${runs}`,
        formatNumber(line.taken),
        formatNumber(line.made),
        line.lastTakenAt.slice(0, 10),
        lent ? '-' : edges,
        measured ?? <span className="muted">{t(lent ? 'toolList.lent' : 'toolList.tooFew')}</span>,
      ],
    };
  });
  return (
    <AddDialog
      title={`${t('toolList.propose')} · ${operation}`}
      headings={headings.map((name) => t(`toolList.field.${name}`))}
      offers={offers}
      onAdd={onAdd}
    >
      <Loaded query={query}>
        {({ made, unplaced }) => (
          <>
            {lines.length > 0 ? t('toolList.evidence', { runs, made: formatNumber(made) }) : t('toolList.noEvidence')}
            {unplaced > 0 && <div className="muted">{t('toolList.unplaced', { total: unplaced })}</div>}
          </>
        )}
      </Loaded>
    </AddDialog>
  );
}
