import { checkInput } from '@shared/core/api/check-input';
import { anyText, whole } from '@shared/core/api/values';
import { mostOperations, operation, partImport, parts } from '@shared/production/parts';
import type { Work } from '@server/core/context';
import { readNumber } from '@server/core/excel/parse-text';
import { tidyCode } from '@server/core/excel/tidy';
import { column } from '@server/core/imports/columns';
import { lookupOf, onlyMatch, compositeName } from '@server/core/imports/lookup';
import { serveImport } from '@server/core/imports/serve-import';
import { changesTo, type Line } from '@server/core/imports/sheet';
import { addPart, editPart, partRows } from './parts';

const form = parts.add.input.shape;

const columns = {
  name: column.text(form.name, { required: true, aliases: ['名称', '零件', '品名', 'Part name'] }),
  drawingNumber: column.code(form.drawingNumber, {
    required: true,
    aliases: ['零件图号', '零件号', 'Drawing', 'Part number'],
  }),
  revision: column.code(form.revision, { literal: true, aliases: ['版本号', '版次', 'Rev'] }),
  material: column.text(form.material, { aliases: ['材质', '材質'] }),
  operationNames: column.text(anyText(3000), { hint: 'routing', aliases: ['工序', 'Operations'] }),
  operationSeconds: column.text(anyText(500), { hint: 'operationSeconds' }),
  seconds: column.whole(whole(0, 86_400 * mostOperations), { hint: 'seconds' }),
  note: column.text(form.note),
  enabled: column.flag(form.enabled),
};

type Operation = { name: string; seconds: number };

/** Arrows part the steps if there are any, so that a step's own name may hold a comma. */
const stepsOf = (text: string) =>
  text
    .split(/→|[-=]?>|＞/.test(text) ? /→|[-=]?>|＞/ : /[、,，;；]/)
    .map((step) => step.trim())
    .filter(Boolean);

/** The operations that a row asks for. What it leaves empty comes from the stored ones. */
function operationsOf({ t, settings }: Work, line: Line<typeof columns>, stored: readonly Operation[]) {
  const { operationNames, operationSeconds, seconds: total } = line.values;
  if (!line.understood('operationNames', 'operationSeconds', 'seconds')) return undefined;
  const storedNames = stored.map(({ name }) => name);
  const keepsNames = !operationNames || tidyCode(operationNames) === tidyCode(storedNames.join(' → '));
  const names = keepsNames ? storedNames : stepsOf(operationNames);
  if (names.length === 0) names.push(t('part.onlyOperation'));
  if (names.length > mostOperations) return line.refuse('operationNames', 'input.tooMany', { limit: mostOperations });

  // A routing may come back to an operation, with another time.
  const byName = Map.groupBy(stored, ({ name }) => name);
  const kept = names.map((name) => byName.get(name)?.shift()?.seconds ?? 0);
  const typed = operationSeconds && stepsOf(operationSeconds).map((step) => readNumber(step, 'whole'));
  const times = typed || (names.length === 1 && total !== undefined ? [total] : kept);
  const isTime = (time: unknown): time is number => operation.shape.seconds.safeParse(time ?? null).success;
  if (times.length !== names.length || !times.every(isTime))
    return line.refuse(typed ? 'operationSeconds' : 'seconds', 'excel.error.operationTimes', { total: names.length });
  const sum = times.reduce((all, time) => all + time, 0);
  if (total !== undefined && total !== sum)
    return line.refuse('seconds', 'excel.error.operationTotal', { sum, value: total });

  for (const name of names) {
    const checked = checkInput(
      { input: operation.shape.name, area: 'part', label: t.field('part', 'operations') },
      name,
      settings,
      t,
    );
    if (!checked.ok) return line.complain('operationNames', Object.values(checked.fields).join());
  }
  return names.map((name, index) => ({ name, seconds: times[index] ?? 0 }));
}

export const partImportEndpoints = serveImport(partImport, {
  name: 'part',
  list: parts.list,
  columns,
  async apply(work, sheet) {
    const byDrawing = await lookupOf(await partRows.all(work), (part) => [
      compositeName(part.drawingNumber, part.revision),
    ]);

    for await (const line of sheet.lines) {
      const { drawingNumber, revision = '' } = line.values;
      const shown = `${drawingNumber} ${revision}`.trim();
      const isKnown = drawingNumber !== undefined && line.understood('revision');
      const found = isKnown ? byDrawing(compositeName(drawingNumber, revision)) : [];
      const stored = found.length > 0 ? onlyMatch(line, 'drawingNumber', shown, found) : undefined;
      if (isKnown) sheet.claim(line, 'drawingNumber', stored ? [stored.id] : [drawingNumber, revision], shown);
      const before = stored?.operations.map(({ name, seconds }) => ({ name, seconds })) ?? [];
      const operations = operationsOf(work, line, before);
      if (!line.valid || !operations) continue;

      const { name, material, note, enabled } = line.valid;
      if (stored) {
        const changes = changesTo({ ...stored, operations: before }, { name, material, note, enabled, operations });
        const edited = { ...stored, operations: before, ...changes };
        const { operationNames: _names, operationSeconds: _times, seconds: _total, ...saved } = edited;
        if (sheet.shouldUpdate(changes)) await line.attempt(() => editPart(work, saved));
      } else {
        sheet.added += 1;
        const fields = { material: material ?? '', note: note ?? '', enabled: enabled ?? 1 };
        await line.attempt(() =>
          addPart(work, { ...fields, name, drawingNumber: drawingNumber ?? '', revision, operations }),
        );
      }
    }
  },
});
