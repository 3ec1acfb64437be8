import type { Box } from '../../../model/exhibit.ts';
import type { PackedReplay } from '../replay-data.ts';
import type { Area } from './crop.ts';

const PADDING_PX = 3;

/** `scale` leads from the game's viewport to the pictures, of which `area` is shown. */
export function drawOutline(
  context: CanvasRenderingContext2D,
  box: Box | null | undefined,
  { area, scale }: { area: Area; scale: number },
  isDashed: boolean,
): void {
  if (!box) return;
  const [width, height] = [box.width * scale + 2 * PADDING_PX, box.height * scale + 2 * PADDING_PX];
  context.setLineDash(isDashed ? [3, 3] : []);
  for (const stroke of [
    { strokeStyle: '#000', lineWidth: 3 },
    { strokeStyle: isDashed ? '#fff' : '#ffe600', lineWidth: 1.5 },
  ]) {
    Object.assign(context, stroke);
    context.strokeRect(box.x * scale - area.x - width / 2, box.y * scale - area.y - height / 2, width, height);
  }
}

/** How far apart a lane's two outlines are. It says nothing of an entity that only turns or counts. */
export function describeGap({ boxes, reference }: PackedReplay, lane: number, frame: number): string {
  const gapsPx = (boxes[lane] ?? []).map((box, at) => {
    const usual = boxes[0]?.[at];
    return box && usual ? Math.round(Math.hypot(box.x - usual.x, box.y - usual.y)) : undefined;
  });
  const gapPx = gapsPx[frame];
  if (gapPx === undefined || !gapsPx.some(Boolean)) return '';
  return gapPx === 0 ? `In the same place as at ${reference}` : `${gapPx} px from where it is at ${reference}`;
}
