import { Button, Flex, Input, Pagination, Select } from 'antd';
import { useId, useState, type ReactNode } from 'react';
import { largestAnswer, type ImportPreview } from '@shared/core/api/imports';
import { useT } from '../../state/i18n';
import { WholeNumberInput } from '../inputs/WholeNumberInput';
import { withColumn, type Previewing } from './use-import-preview';

type Field = ImportPreview['fields'][number];

/** The one value of a field that the sheet has no column for. */
function FixedValue({ field, choices, choose, disabled }: Previewing & { field: Field }) {
  const t = useT();
  const value = choices.values?.[field.key] ?? field.value ?? '';
  const set = (text = '') => choose({ values: { ...choices.values, [field.key]: text } });
  const shared = {
    size: 'small',
    className: 'import-control',
    allowClear: true,
    disabled,
    placeholder: t('kit.import.oneValue'),
    'aria-label': t('kit.import.oneValueOf', { field: field.label }),
  } as const;
  if (field.choices.length === 0)
    return <Input {...shared} maxLength={500} value={value} onChange={({ target }) => set(target.value)} />;
  const options = field.choices.map((label) => ({ label, value: label }));
  return <Select {...shared} options={options} value={value || undefined} onChange={set} />;
}

interface AskedProps {
  text: string;
  hint?: string;
  isOpen: boolean;
  children: (labelledBy: string) => ReactNode;
}

function Asked({ text, hint, isOpen, children }: AskedProps) {
  const id = useId();
  return (
    <li className={isOpen ? 'import-asked import-open' : 'import-asked'}>
      <span className="import-text">
        <span id={id}>{text}</span> {hint && <span className="muted">{hint}</span>}
      </span>
      {children(id)}
    </li>
  );
}

function Question({
  question,
  choices,
  choose,
  disabled,
}: Previewing & { question: ImportPreview['questions'][number] }) {
  const t = useT();
  const { id, text, lines } = question;
  const { [id]: answer = question.answer } = choices.answers ?? {};
  const set = (value: string | number | null) => choose({ answers: { ...choices.answers, [id]: value } });
  const listed = [...lines.slice(0, 3), ...(lines.length > 3 ? ['…'] : [])].join(t('user.nameSeparator'));
  const shared = { size: 'small', className: 'import-control', disabled, value: answer, onChange: set } as const;
  return (
    <Asked text={text} hint={listed && t('kit.import.row', { line: listed })} isOpen={answer == null}>
      {(label) =>
        question.choices ? (
          <Select
            {...shared}
            aria-labelledby={label}
            showSearch={{ optionFilterProp: 'label' }}
            popupMatchSelectWidth={false}
            placeholder={t('kit.import.choose')}
            options={question.choices}
          />
        ) : (
          <WholeNumberInput {...shared} aria-labelledby={label} min={1} max={largestAnswer} />
        )
      }
    </Asked>
  );
}

const pageSize = 20;

/** All that the user has to settle: headers in doubt, missing columns, and what the import itself asks. */
export function Questions(props: Previewing) {
  const t = useT();
  const { preview, choices, choose, disabled } = props;
  const { doubts, fields, columns, questions } = preview;
  const [wanted, setPage] = useState(1);
  const page = Math.min(wanted, Math.ceil(questions.length / pageSize));
  // One that is being typed stays here, although it is no longer missing.
  const lacking = fields.filter(
    ({ key, missing, value }) =>
      missing || ((value ?? choices.values?.[key]) !== undefined && !columns.some((column) => column.key === key)),
  );
  if (doubts.length + lacking.length + questions.length === 0) return null;
  const free = columns
    .filter(({ key }) => !key)
    .map(({ letter, header }) => ({ value: letter, label: `${letter} ${header}` }));

  return (
    <section aria-label={t('kit.import.questions')}>
      <ul>
        {doubts.map(({ text, options }) => (
          <Asked key={text} text={text} isOpen>
            {(label) => (
              <Flex wrap gap={8} role="group" aria-labelledby={label}>
                {options.map(({ label: option, letter, key }) => (
                  <Button
                    key={option}
                    size="small"
                    disabled={disabled}
                    onClick={() => choose(withColumn(choices, letter, key))}
                  >
                    {option}
                  </Button>
                ))}
              </Flex>
            )}
          </Asked>
        ))}
        {lacking.map((field) => (
          <Asked
            key={field.key}
            text={t(field.missing ? 'kit.import.lacking' : 'kit.import.oneValueOf', { field: field.label })}
            isOpen={field.missing}
          >
            {() => (
              <>
                {field.missing && free.length > 0 && (
                  <Select<string>
                    size="small"
                    className="import-control"
                    disabled={disabled}
                    aria-label={t('kit.import.columnOf', { field: field.label })}
                    placeholder={t('kit.import.chooseColumn')}
                    options={free}
                    value={free.find(({ value }) => choices.columns?.[value] === field.key)?.value}
                    onChange={(letter) => choose(withColumn(choices, letter, field.key))}
                  />
                )}
                <FixedValue {...props} field={field} />
              </>
            )}
          </Asked>
        ))}
        {questions.slice((page - 1) * pageSize, page * pageSize).map((question) => (
          <Question key={question.id} {...props} question={question} />
        ))}
      </ul>
      <Pagination
        size="small"
        align="end"
        hideOnSinglePage
        showSizeChanger={false}
        total={questions.length}
        pageSize={pageSize}
        current={page}
        onChange={setPage}
      />
    </section>
  );
}
