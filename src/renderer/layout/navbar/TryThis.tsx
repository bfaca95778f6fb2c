import { BulbOutlined, CloseOutlined } from '@ant-design/icons';
import { App, Button, Popover } from 'antd';
import { useState } from 'react';
import { Link } from 'react-router-dom';
import { tryThis } from '@shared/app/try-this';
import type { Received } from '@shared/core/api/route';
import type { Translate } from '@shared/core/i18n/messages';
import { useRead } from '../../api/queries';
import { Loaded } from '../../kit/Loaded';
import { addressOf, linkPermission, type LinkTarget } from '../../kit/PageLink';
import { recordTarget } from '../../kit/RecordLink';
import { useCan } from '../../state/account';
import { useT } from '../../state/i18n';
import { setPreferences, usePreferences } from '../../state/preferences';

interface Suggestion extends LinkTarget {
  name: 'take' | 'find' | 'late' | 'trace' | 'wall';
  hint: string;
}

function suggestionsOf(
  { take, product, order, lot }: Received<typeof tryThis>,
  alive: boolean,
  maySchedule: boolean,
  t: Translate,
) {
  const all: Suggestion[] = [];
  if (take) {
    const { badge, slot } = take;
    const keys = badge ? t('tryThis.take.forOther', { badge, slot }) : t('tryThis.take.forSelf', { slot });
    all.push({ name: 'take', to: 'counter', hint: t(alive ? 'tryThis.take.alive' : 'tryThis.take.still', { keys }) });
  }
  if (product) all.push({ name: 'find', ...recordTarget('product', product.id), hint: t('tryThis.find.hint') });
  if (order)
    all.push({
      name: 'late',
      ...recordTarget('order', order.id),
      hint: t(maySchedule ? 'tryThis.late.schedule' : 'tryThis.late.hint', { code: order.code }),
    });
  if (lot) all.push({ name: 'trace', to: 'trace', filters: { lot }, hint: t('tryThis.trace.hint', { lot }) });
  all.push({ name: 'wall', to: 'wall', hint: t(alive ? 'tryThis.wall.alive' : 'tryThis.wall.still') });
  return all;
}

function Suggestions({ alive, onClose }: { alive: boolean; onClose: () => void }) {
  const t = useT();
  const can = useCan();
  const { notification } = App.useApp();
  const query = useRead(tryThis, {}, { quiet: true });
  function follow(name: Suggestion['name'], hint: string) {
    onClose();
    // The codes to type stay in sight, and the list would cover the counter.
    if (name === 'take') notification.info({ key: 'tryThis', title: hint, duration: 120 });
    else notification.destroy('tryThis');
  }
  return (
    <section className="try-this" aria-label={t('tryThis.title')}>
      <header>
        <h2>{t('tryThis.title')}</h2>
        <Button size="small" type="text" icon={<CloseOutlined />} aria-label={t('tryThis.close')} onClick={onClose} />
      </header>
      <Loaded query={query}>
        {(records) => (
          <ol>
            {suggestionsOf(records, alive, can('production:plan:add'), t)
              .filter((link) => can(linkPermission(link)))
              .map(({ name, to, filters, hint }) => (
                <li key={name}>
                  <Link to={addressOf(to, filters)} onClick={() => follow(name, hint)}>
                    {t(`tryThis.${name}.title`)}
                  </Link>
                  <p>{hint}</p>
                </li>
              ))}
          </ol>
        )}
      </Loaded>
      <footer>{t('tryThis.roles')}</footer>
    </section>
  );
}

/** The demo's best things. A demo that is alive opens the list by itself, until it has been closed once on this PC. */
export function TryThis({ alive }: { alive: boolean }) {
  const t = useT();
  const seen = usePreferences((state) => state.tryThisSeen);
  const [asked, setAsked] = useState(false);
  const open = asked || (alive && !seen);
  function setOpen(next: boolean) {
    setAsked(next);
    if (!next && !seen) setPreferences({ tryThisSeen: true });
  }
  return (
    <Popover
      trigger="click"
      placement="bottomLeft"
      destroyOnHidden
      open={open}
      onOpenChange={setOpen}
      content={<Suggestions alive={alive} onClose={() => setOpen(false)} />}
    >
      <Button
        size="small"
        color="primary"
        variant="outlined"
        icon={<BulbOutlined />}
        aria-label={t('tryThis.title')}
        aria-expanded={open}
      >
        <span className="demo-label">{t('tryThis.title')}</span>
      </Button>
    </Popover>
  );
}
