import {
  isUnsettled,
  supplierStatements,
  type LineStatus,
  type StatementLine,
  type StatementSummary,
} from '@shared/purchasing/statements';
import { command, type Action, type MaybeAction } from '@renderer/kit/actions/action';
import { forSuited } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import { formatMoney } from '@renderer/kit/format';
import { usePage } from '@renderer/kit/page-context';
import { useT } from '@renderer/state/i18n';

const grossOf = (lines: readonly StatementLine[]) =>
  Number(lines.reduce((sum, { gross }) => sum + gross, 0).toFixed(2));

/** The actions on a statement's lines. In a closed month they settle what was left, and carry nothing over. */
export function useDecisions(supplierId: number, summary: StatementSummary | undefined) {
  const t = useT();
  const { show } = usePage();
  if (!summary) return {};
  const { month, closedAt, totals, undecidedGross } = summary;
  const route = closedAt ? supplierStatements.settle : supplierStatements.decide;
  const statuses: LineStatus[] = closedAt
    ? ['agreed', 'differing', 'open']
    : ['agreed', 'differing', 'carried', 'open'];

  const suits = (status: LineStatus) => (line: StatementLine) =>
    isUnsettled(line.statusAtClosing ?? 'open') && (line.status !== status || status === 'differing');

  function actionOn(lines: StatementLine[], status: LineStatus): Action {
    const label = t(`supplierStatement.action.${status}`);
    const input = { month, supplierId, status, keys: lines.map(({ key }) => key), seenGross: grossOf(lines) };
    if (status !== 'differing') return command(label, route, input);
    const only = lines.length === 1 ? lines[0] : undefined;
    const amount = formatMoney(input.seenGross);
    const dialog = (
      <DialogForm
        compact
        route={route}
        title={t('supplierStatement.differTitle')}
        lead={
          only
            ? t('supplierStatement.differLead', {
                item: `${only.item} ${only.detail}`,
                quantity: only.quantity,
                amount,
              })
            : t('supplierStatement.differManyLead', { lines: lines.length, amount })
        }
        initial={{ ...input, theirGross: only ? only.theirGross : 0, note: only?.note }}
        fields={(field) => [
          only &&
            field.money('theirGross', { required: true, min: -999_999_999, hint: t('supplierStatement.theirHint') }),
          field.note('note', { required: true }),
        ]}
      />
    );
    return { label, permission: route.permission, run: () => show(dialog) };
  }

  const question = t('supplierStatement.agreeAllQuestion', {
    lines: totals.undecided,
    amount: formatMoney(undecidedGross),
  });
  const all = { month, supplierId, status: 'agreed', seenGross: undecidedGross } as const;
  return {
    agreeAll:
      totals.undecided > 0 &&
      command(t('supplierStatement.agreeAll'), route, all, { primary: true, confirm: question }),
    ofRow: (line: StatementLine): MaybeAction[] =>
      statuses.map((status) => suits(status)(line) && actionOn([line], status)),
    ofTicked: (lines: StatementLine[]) =>
      statuses.map((status) => forSuited(lines, suits(status), (suited) => actionOn(suited, status))),
  };
}
