// Notices cover nothing. They get a strip of their own at the foot of the window, and the page gives up that room.
// A success is gone in three seconds, so where the top bar has room it shows there, and the page need not move.
import './notices.css';

export const strip = document.body.appendChild(document.createElement('div'));
strip.id = 'notices';

/** A narrower place would need more lines than the top bar is high. */
const narrowestPlace = 300;

function place() {
  const room = document.querySelector('[data-room-for-notices]')?.getBoundingClientRect();
  const latest = [...strip.querySelectorAll('.ant-message-notice-success')].pop();
  const fits = !!room && room.top >= 0 && room.width >= narrowestPlace;
  strip.dataset.inBar = String(fits);
  if (!fits || !latest) return;
  for (const side of ['top', 'left', 'width', 'height'] as const)
    strip.style.setProperty(`--room-${side}`, `${room[side]}px`);
  if (latest.scrollHeight > latest.clientHeight) strip.dataset.inBar = 'false';
}

new MutationObserver(place).observe(strip, { childList: true, characterData: true, subtree: true });
new ResizeObserver(() =>
  document.documentElement.style.setProperty('--notices-height', `${strip.offsetHeight}px`),
).observe(strip);

/** For antd's messages and notifications. */
export const inStrip = { getContainer: () => strip, stack: false };
