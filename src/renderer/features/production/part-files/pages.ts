export interface Size {
  width: number;
  height: number;
}

/** Which piece of a page to draw. `left`, `top` and the size are in pixels, after turning and scaling. */
export interface Cutout extends Size {
  left: number;
  top: number;
  scale: number;
  /** Clockwise, in quarter turns. */
  turns: number;
}

export interface Page extends Size {
  paint(canvas: HTMLCanvasElement, cutout: Cutout, signal: AbortSignal): Promise<void>;
}

/** A file as pixels. Nothing else of it reaches the console, so it can run nothing and link nowhere. */
export interface OpenDocument {
  pages: number;
  /** From 1. */
  page(number: number): Promise<Page>;
  close(): void;
}

export const turned = ({ width, height }: Size, turns: number): Size =>
  turns % 2 === 0 ? { width, height } : { width: height, height: width };

export async function draw(page: Page, cutout: Cutout, signal: AbortSignal) {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(Math.round(cutout.width), 1);
  canvas.height = Math.max(Math.round(cutout.height), 1);
  await page.paint(canvas, cutout, signal);
  return canvas;
}

/** The whole page, on about so many pixels. */
export function drawWhole(page: Page, turns: number, pixels: number, signal: AbortSignal) {
  const { width, height } = turned(page, turns);
  // Browsers also limit a canvas's sides.
  const scale = Math.min(Math.sqrt(pixels / (width * height)), 16_000 / Math.max(width, height));
  return draw(page, { left: 0, top: 0, width: width * scale, height: height * scale, scale, turns }, signal);
}
