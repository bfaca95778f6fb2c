import { CheckCircleFilled, CloseCircleFilled } from '@ant-design/icons';
import { useT } from '@renderer/state/i18n';
import { lacksReason } from './lines';
import type { CounterState } from './state';

function nextStep({ person, questions, lines, mode }: CounterState) {
  if (!person) return 'badge';
  if (questions.length > 0) return 'choose';
  if (lines.length === 0) return mode;
  return lines.some(lacksReason) ? 'reason' : 'enter';
}

/** What has just happened, or else what to do next. */
export function Outcome({ state }: { state: CounterState }) {
  const t = useT();
  const { booked, refusal } = state;
  return (
    <>
      {refusal && (
        <div key={refusal.at} role="alert" className="counter-outcome" data-tone="refusal">
          <CloseCircleFilled aria-hidden />
          <div>
            {refusal.texts.map((text) => (
              <div key={text}>{text}</div>
            ))}
          </div>
        </div>
      )}
      <div role="status" hidden={!!refusal && booked.length === 0}>
        {booked.length > 0 ? (
          <div className="counter-outcome" data-tone="success">
            <CheckCircleFilled aria-hidden />
            <div>
              {booked.map(({ key, action, pile, quantity, place }) => (
                <div key={key}>
                  {t(action === 'return' || action === 'park' ? `counter.done.${action}` : 'counter.done.take', {
                    tools: `${pile.productName} ${pile.specification} ${pile.code ?? `× ${quantity}`}`,
                    from: pile.placeName,
                    place,
                  })}
                </div>
              ))}
            </div>
          </div>
        ) : (
          <div className="counter-outcome">{t(`counter.next.${nextStep(state)}`)}</div>
        )}
      </div>
    </>
  );
}
