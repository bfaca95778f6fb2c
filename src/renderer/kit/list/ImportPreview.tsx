import { Alert, Button, Flex, Select } from 'antd';
import type { Colour } from '@shared/core/api/choices';
import type { ImportPreview, RowOutcome } from '@shared/core/api/imports';
import { useT } from '../../state/i18n';
import { WholeNumberInput } from '../inputs/WholeNumberInput';
import { ColourTag } from '../StatusTag';
import { ErrorTable } from './ImportErrorTable';
import { Questions } from './ImportQuestions';
import { withColumn, type Previewing } from './use-import-preview';

const colours: Record<RowOutcome, Colour> = {
  added: 'green',
  updated: 'blue',
  left: 'orange',
  unchanged: 'default',
  joined: 'default',
  asked: 'orange',
  refused: 'red',
};

function OutcomeTag({ outcome, total }: { outcome: RowOutcome; total?: number }) {
  const t = useT();
  return (
    <ColourTag colour={colours[outcome]}>{[t(`kit.import.outcome.${outcome}`), total].join(' ').trim()}</ColourTag>
  );
}

/** Until every needed column is known, nothing can be said of the rows. */
export const isMatched = ({ fields, doubts }: ImportPreview) =>
  doubts.length === 0 && !fields.some(({ missing }) => missing);

function Outcomes({ outcomes, notes }: ImportPreview) {
  const t = useT();
  const order = Object.keys(colours);
  const counted = outcomes
    .filter(({ outcome }) => outcome !== 'joined')
    .sort((a, b) => order.indexOf(a.outcome) - order.indexOf(b.outcome));
  return (
    <section className="import-outcomes" aria-label={t('kit.import.outcomes')}>
      {counted.map(({ outcome, total, names }) => {
        const listed = [...names, ...(total > names.length ? ['…'] : [])].join(t('user.nameSeparator'));
        return (
          <div key={outcome} className="import-counted">
            <OutcomeTag outcome={outcome} total={total} />
            <span title={listed}>{listed}</span>
          </div>
        );
      })}
      {notes.length > 0 && (
        <ul>
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </section>
  );
}

/** A value that stands for "leave it out" among the fields' keys. */
const leftOut = '-';

/** The file lies on its side, a column to a line, so that the whole matching shows without scrolling sideways. */
function Columns({ preview, choices, choose, disabled }: Previewing) {
  const t = useT();
  const { columns, fields, rows } = preview;
  const options = [
    { value: leftOut, label: t('excel.ask.neither') },
    ...fields.map(({ key, label }) => ({ value: key, label })),
  ];
  const cellsOf = (letter: string, key: string | null) =>
    rows.map(({ line, typed, understood, wrong }) => {
      const isWrong = !!key && wrong.includes(key);
      const text = key && !isWrong ? (understood[key] ?? (isMatched(preview) ? '' : typed[letter])) : typed[letter];
      return (
        <td key={line} className={isWrong ? 'import-wrong' : undefined} title={text}>
          {text}
        </td>
      );
    });

  return (
    <table className="import-columns">
      <thead>
        <tr>
          <th scope="col">{t('kit.import.fileColumn')}</th>
          <th scope="col">{t('kit.import.readAs')}</th>
          {rows.map(({ line, outcome }) => (
            <th key={line} scope="col">
              {t('kit.import.row', { line })} {isMatched(preview) && <OutcomeTag outcome={outcome} />}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {columns.map(({ letter, header, key }) => {
          const { [letter]: shown = key } = choices.columns ?? {};
          return (
            <tr key={letter} className={shown ? undefined : 'muted'}>
              <th scope="row" title={header}>
                <span className="import-letter muted">{letter}</span> {header}
              </th>
              <td>
                <Select
                  size="small"
                  variant={shown ? 'outlined' : 'filled'}
                  aria-label={t('kit.import.readAsOf', { column: `${letter} ${header}`.trim() })}
                  disabled={disabled}
                  showSearch={{ optionFilterProp: 'label' }}
                  popupMatchSelectWidth={false}
                  options={options}
                  value={shown ?? leftOut}
                  onChange={(value) => choose(withColumn(choices, letter, value === leftOut ? null : value))}
                />
              </td>
              {cellsOf(letter, key)}
            </tr>
          );
        })}
        {fields
          .filter(({ value }) => value !== undefined)
          .map(({ key, label }) => (
            <tr key={key}>
              <th scope="row" className="muted">
                {t('kit.import.oneValue')}
              </th>
              <td>{label}</td>
              {cellsOf('', key)}
            </tr>
          ))}
      </tbody>
    </table>
  );
}

/** Where the table is in the file, and a way to add a field that it lacks. */
function Source({ preview, choices, choose, startOver, disabled }: Previewing) {
  const t = useT();
  const { sheet = preview.sheet, headerLine = preview.headerLine, values, forget } = choices;
  const unused = preview.fields.filter(
    ({ key, missing, value }) =>
      !missing && (value ?? values?.[key]) === undefined && !preview.columns.some((column) => column.key === key),
  );
  return (
    <Flex wrap gap="8px 16px" align="center">
      {preview.sheets.length > 1 && (
        <label>
          {t('kit.import.sheet')}{' '}
          <Select
            size="small"
            className="import-control"
            disabled={disabled}
            options={preview.sheets.map((name) => ({ value: name, label: name }))}
            value={sheet}
            onChange={(name) => startOver({ sheet: name, forget })}
          />
        </label>
      )}
      <label title={t('kit.import.headerLineHint')}>
        {t('kit.import.headerLine')}{' '}
        <WholeNumberInput
          key={sheet}
          size="small"
          className="import-header-line"
          disabled={disabled}
          min={0}
          max={9999}
          value={headerLine}
          onChange={(line) => line !== null && startOver({ sheet, headerLine: line, forget })}
        />
      </label>
      {unused.length > 0 && (
        <Select<string | null>
          size="small"
          className="import-add-value"
          disabled={disabled}
          aria-label={t('kit.import.addValue')}
          placeholder={t('kit.import.addValue')}
          options={unused.map(({ key, label }) => ({ value: key, label }))}
          value={null}
          onChange={(key) => key && choose({ values: { ...values, [key]: '' } })}
        />
      )}
    </Flex>
  );
}

/** What an import would do, with all that the user can change about it. */
export function Preview(props: Previewing) {
  const t = useT();
  const { preview, isPending, startOver, disabled } = props;
  const { sheet, errors, errorTotal } = preview;
  return (
    <Flex vertical gap={10} className="import-preview" aria-busy={isPending}>
      {preview.remembered && (
        <Alert
          type="info"
          showIcon
          title={t('kit.import.remembered')}
          action={
            <Button size="small" disabled={disabled} onClick={() => startOver({ sheet, forget: true })}>
              {t('kit.import.forget')}
            </Button>
          }
        />
      )}
      <Questions {...props} />
      {isMatched(preview) && <Outcomes {...preview} />}
      {errorTotal > 0 && (
        <>
          <Alert type="error" showIcon title={t('kit.import.willFail', { total: errorTotal })} />
          <ErrorTable errors={errors} />
        </>
      )}
      <Source {...props} />
      <Columns {...props} />
    </Flex>
  );
}
