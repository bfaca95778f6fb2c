import { Alert, Flex, Radio } from 'antd';
import { useEffect, useState } from 'react';
import { Loading } from '@renderer/kit/Loaded';
import { PrintDialog } from '@renderer/kit/print/PrintDialog';
import { useT } from '@renderer/state/i18n';
import { drawWhole, turned, type OpenDocument } from './pages';

/** A3 at 280 dpi, and just below the largest canvas that an iPad allows. */
const printPixels = 15_000_000;
/** Each page is held as a picture until it is printed. */
const mostAtOnce = 20;

interface Props {
  opened: OpenDocument;
  shown: number;
  turns: number;
  /** The page that shows is wider than it is high. Pages that are not are turned to suit the paper. */
  wide: boolean;
  caption: string;
  /** Printed on every page of a withdrawn file. */
  warning: string | null;
}

export function FilePrint({ opened, shown, turns, wide, caption, warning }: Props) {
  const t = useT();
  const [several, setSeveral] = useState(false);
  const start = opened.pages <= mostAtOnce ? 1 : shown;
  const end = Math.min(start + mostAtOnce - 1, opened.pages);
  const [first, last] = several ? [start, end] : [shown, shown];
  const range = `${first}-${last}`;
  const [result, setResult] = useState<{ range: string; pictures?: string[] }>();

  useEffect(() => {
    const stop = new AbortController();
    const pictures: string[] = [];
    async function prepare() {
      for (let number = first; number <= last && !stop.signal.aborted; number += 1) {
        const page = await opened.page(number);
        const { width, height } = turned(page, turns);
        const canvas = await drawWhole(page, width > height === wide ? turns : turns + 3, printPixels, stop.signal);
        const picture = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
        if (!picture) throw new Error('There is no memory for the picture');
        if (!stop.signal.aborted) pictures.push(URL.createObjectURL(picture));
      }
      return pictures;
    }
    void prepare()
      .catch(() => undefined)
      .then((ready) => stop.signal.aborted || setResult({ range, pictures: ready }));
    return () => {
      stop.abort();
      for (const picture of pictures) URL.revokeObjectURL(picture);
      setResult(undefined);
    };
  }, [opened, first, last, range, turns, wide]);

  const current = result?.range === range ? result : undefined;
  const pageRule = `@page { size: ${wide ? 'landscape' : 'portrait'} }`;
  const options = [
    { value: false, label: t('partFile.viewer.thisPage') },
    { value: true, label: t('partFile.viewer.pageRange', { first: start, last: end }) },
  ];
  return (
    <PrintDialog
      title={t('action.print')}
      disabled={!current?.pictures}
      controls={
        <Flex vertical gap={6}>
          {end > start && (
            <Radio.Group options={options} value={several} onChange={({ target }) => setSeveral(!!target.value)} />
          )}
          <span className="muted">{t('partFile.viewer.notToScale')}</span>
        </Flex>
      }
    >
      <style>{pageRule}</style>
      {!current && <Loading />}
      {current && !current.pictures && <Alert type="error" title={t('partFile.viewer.failed')} />}
      {current?.pictures?.map((picture, index) => (
        <figure key={picture} className="file-printed" data-wide={wide}>
          {warning && <strong>{warning}</strong>}
          <img src={picture} alt="" />
          <figcaption>{`${caption} · ${first + index} / ${opened.pages}`}</figcaption>
        </figure>
      ))}
    </PrintDialog>
  );
}
