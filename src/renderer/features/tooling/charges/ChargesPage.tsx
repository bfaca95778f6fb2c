import { Button, Flex, Form } from 'antd';
import { productTitle } from '@shared/catalogue/products';
import { machineOptions } from '@shared/plant/machines';
import { charges, chargeStates, type ChargeRow, type ChargeState } from '@shared/tooling/charges';
import { command } from '@renderer/kit/actions/action';
import { useBulk } from '@renderer/kit/actions/bulk';
import { DialogForm } from '@renderer/kit/form/DialogForm';
import type { FieldBuilder } from '@renderer/kit/form/fields';
import { Picker, type PickerProps } from '@renderer/kit/inputs/Picker';
import { ListPage } from '@renderer/kit/list/ListPage';
import { usePage } from '@renderer/kit/page-context';
import { Signature } from '@renderer/kit/RecordLink';
import { Views } from '@renderer/kit/Views';
import { useT } from '@renderer/state/i18n';
import './charges.css';

const ofCharged = ['orderCode', 'operation'];

const nameOf = (take: ChargeRow) => `${productTitle(take)} × ${take.quantity}`;
const whoAndWhen = ({ holderName, occurredAt }: ChargeRow) => `${holderName} · ${occurredAt}`;
const onlyLikely = ({ likely }: ChargeRow) => (likely.length === 1 ? likely[0] : undefined);

type JobPickerProps = Pick<PickerProps, 'id' | 'value' | 'onChange'> & Pick<ChargeRow, 'likely'>;

/** Any operation by search, and the likely ones in a click. Another operation has its own machine. */
function JobPicker({ likely, onChange, ...picker }: JobPickerProps) {
  const form = Form.useFormInstance();
  function choose(stepId: number | number[] | null, machineId: number | null = null) {
    form.setFieldValue('machineId', machineId);
    onChange?.(stepId);
  }
  return (
    <Flex vertical gap={4}>
      <Picker {...picker} from={charges.jobs} onChange={choose} />
      {likely.map(({ stepId, machineId, name }) => (
        <Button key={name} className="likely-job" type="link" onClick={() => choose(stepId, machineId)}>
          {name}
        </Button>
      ))}
    </Flex>
  );
}

function useJobFields() {
  const t = useT();
  return (field: FieldBuilder<'stepId' | 'machineId'>, likely: ChargeRow['likely'] = []) => [
    field.custom('stepId', <JobPicker likely={likely} />),
    field.picker('machineId', machineOptions, { placeholder: t('charge.asPlanned') }),
  ];
}

function AssignDialog({ take }: { take: ChargeRow }) {
  const t = useT();
  const jobFields = useJobFields();
  const { stepId, machineId } = onlyLikely(take) ?? take;
  return (
    <DialogForm
      compact
      route={charges.assign}
      title={t('charge.assignTitle')}
      okText={t('charge.assign')}
      lead={
        <>
          <strong>{nameOf(take)}</strong>
          <div className="muted">{whoAndWhen(take)}</div>
        </>
      }
      initial={{ id: take.id, stepId: stepId ?? undefined, machineId }}
      fields={(field) => jobFields(field, take.likely.length > 1 ? take.likely : [])}
    />
  );
}

function Takes({ state }: { state: ChargeState }) {
  const t = useT();
  const { show } = usePage();
  const bulk = useBulk();
  const jobFields = useJobFields();
  const { permission } = charges.assign;
  const isUnassigned = state === 'unassigned';
  const assigning = t(isUnassigned ? 'charge.assign' : 'charge.reassign');
  function toLikely(take: ChargeRow) {
    const { stepId = 0, machineId } = onlyLikely(take) ?? {};
    return { id: take.id, stepId, machineId };
  }
  return (
    <ListPage
      source={charges.list}
      exportRoute={charges.export}
      fixed={{ state }}
      omit={isUnassigned ? ofCharged : undefined}
      note={t('charge.openMonths')}
      emptyHint={t(`charge.empty.${state}`)}
      bulkActions={(ticked) => [
        isUnassigned &&
          bulk(ticked, {
            label: t('charge.acceptLikely'),
            primary: true,
            route: charges.assign,
            lead: t('charge.acceptLead'),
            suits: (take) => !!onlyLikely(take),
            name: nameOf,
            about: ({ likelyJob }) => likelyJob,
            input: toLikely,
          }),
        bulk(ticked, {
          label: assigning,
          route: charges.assign,
          name: nameOf,
          about: whoAndWhen,
          input: ({ id }) => ({ id }),
          fields: (field) => jobFields(field),
        }),
      ]}
      rowActions={(take) => [
        { label: assigning, permission, run: () => show(<AssignDialog take={take} />) },
        !isUnassigned &&
          command(
            t('charge.unassign'),
            charges.unassign,
            { id: take.id },
            {
              confirm: t('charge.unassignQuestion', { name: nameOf(take), order: take.orderCode ?? '' }),
            },
          ),
      ]}
      cells={{
        assignedBy: ({ assignedBy }) => assignedBy && <Signature name={assignedBy} />,
        likelyJob: ({ likely }) =>
          likely.length === 0 ? (
            <span className="muted">-</span>
          ) : (
            likely.map(({ name }) => (
              <div key={name} className="likely-job">
                {name}
              </div>
            ))
          ),
      }}
    />
  );
}

export default function ChargesPage() {
  const t = useT();
  return (
    <Views
      views={chargeStates.values.map((state) => ({
        name: state,
        label: t(chargeStates.label(state)),
        content: <Takes state={state} />,
      }))}
    />
  );
}
