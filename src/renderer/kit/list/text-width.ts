let context: CanvasRenderingContext2D | null | undefined;

/** How many pixels a text takes in the table's font, so that headers and action links are never cut. */
export function textWidth(text: string, font: { fontSize: number; fontFamily: string }, weight = 400): number {
  context ??= document.createElement('canvas').getContext('2d');
  if (!context) return text.length * font.fontSize;
  context.font = `${weight} ${font.fontSize}px ${font.fontFamily}`;
  return Math.ceil(context.measureText(text).width);
}
