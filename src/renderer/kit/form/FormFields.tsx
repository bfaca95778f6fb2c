import { Col, Form, Row } from 'antd';
import * as z from 'zod';
import type { Route } from '@shared/core/api/route';
import { useBackend } from '../../state/backend';
import { useLanguage, useT } from '../../state/i18n';
import type { MaybeField } from './fields';

interface Props {
  route: Route;
  fields: readonly MaybeField[];
  /** One field to a row, whatever the language. */
  single?: boolean;
}

const labelWidths = { chinese: 145, other: 235 };

/** Two fields to a row in Chinese; one in English, whose labels are longer. */
export function FormFields({ route, fields, single }: Props) {
  const t = useT();
  const backend = useBackend();
  const chinese = useLanguage((state) => state.language !== 'en');
  const labelCol = { flex: `0 0 ${chinese ? labelWidths.chinese : labelWidths.other}px` };

  function isRequired(name: string) {
    const schema = route.input.shape[name] as z.ZodType | undefined;
    return !!schema && !z.safeParse(schema, undefined).success;
  }

  return (
    <Row>
      {fields.map((field) => {
        if (!field || !(field.disabled || backend.takes(route, field.name))) return null;
        const { name, control, label, hint, wide, required } = field;
        return (
          <Col key={name} xs={24} md={chinese && !wide && !single ? 12 : 24}>
            <Form.Item
              name={name}
              label={label ?? t.field(route.area, name)}
              labelCol={labelCol}
              extra={hint}
              required={backend.requires(route, name) ?? required ?? isRequired(name)}
            >
              {control}
            </Form.Item>
          </Col>
        );
      })}
    </Row>
  );
}
