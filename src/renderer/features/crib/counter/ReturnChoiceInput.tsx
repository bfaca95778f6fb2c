import { Form, Radio } from 'antd';
import { useState } from 'react';
import type { ReturnReason } from '@shared/stock/tool-flow';
import type { Wear } from '@shared/stock/wear';
import { useT } from '@renderer/state/i18n';
import { choiceText, isChoice, returnChoices, useAsksWear } from './return-choices';
import './return-choices.css';

interface Props {
  id?: string;
  value?: ReturnReason | null;
  onChange?: (reason: ReturnReason) => void;
}

/** The control of a form's `reason`. It sets the form's `wear` along with it. */
export function ReturnChoiceInput({ id, value: reason, onChange }: Props) {
  const t = useT();
  const form = Form.useFormInstance();
  const [wear, setWear] = useState(() => form.getFieldValue('wear') as Wear | null | undefined);
  const usual = returnChoices(useAsksWear());
  // A program or a cabinet may have said what is not offered here, and an audit can leave it at that.
  const [given] = useState(reason && { reason, wear });
  const choices = given && !usual.some((one) => isChoice(one, given)) ? [...usual, given] : usual;

  function choose(index: number) {
    const choice = choices[index];
    if (!choice) return;
    setWear(choice.wear);
    form.setFieldValue('wear', choice.wear);
    onChange?.(choice.reason);
  }

  return (
    <Radio.Group
      id={id}
      className="return-choices"
      value={choices.findIndex((one) => isChoice(one, { reason, wear }))}
      options={choices.map((one, index) => ({ value: index, label: choiceText(one, t) }))}
      onChange={({ target }) => choose(target.value as number)}
    />
  );
}
