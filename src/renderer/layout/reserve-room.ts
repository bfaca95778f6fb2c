const banners = new Set<HTMLElement>();

/** A banner's ref. Pages size themselves by the header's height, of which the banners are a part. */
export function reserveRoom(banner: HTMLDivElement) {
  const layout = banner.closest<HTMLElement>('.layout');
  function measure() {
    const height = [...banners].reduce((sum, { offsetHeight }) => sum + offsetHeight, 0);
    layout?.style.setProperty('--banner-height', `${height}px`);
  }
  banners.add(banner);
  // At once too, or the tables would measure themselves first.
  measure();
  const observer = new ResizeObserver(measure);
  observer.observe(banner);
  return () => {
    observer.disconnect();
    banners.delete(banner);
    measure();
  };
}
