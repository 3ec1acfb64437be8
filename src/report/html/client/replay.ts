import pixelmatch from 'pixelmatch';
import type { PackedReplay } from '../replay-data.ts';

/** The pause on the last frame, before the replay starts over. */
const REST_MS = 1200;

async function decode(url: string): Promise<HTMLImageElement> {
  const picture = Object.assign(new Image(), { src: url });
  await picture.decode();
  return picture;
}

function contextOf(canvas: HTMLCanvasElement, { width, height }: { width: number; height: number }) {
  return Object.assign(canvas, { width, height }).getContext('2d', {
    willReadFrequently: true,
  }) as CanvasRenderingContext2D;
}

function showDifference(lane: Element, reference: ImageData, pixels: ImageData): void {
  const canvas = lane.querySelector<HTMLCanvasElement>('.difference');
  const caption = lane.querySelector('small');
  if (!canvas || !caption) return;
  const { width, height } = reference;
  const output = new ImageData(width, height);
  const count = pixelmatch(reference.data, pixels.data, output.data, width, height, { alpha: 0.25, includeAA: true });
  contextOf(canvas, reference).putImageData(output, 0, 0);
  caption.textContent =
    count === 0 ? 'No difference' : `${Number(((100 * count) / (width * height)).toPrecision(2))}% of pixels differ`;
}

export async function showReplay(root: HTMLElement, { timesMs, images, lanes }: PackedReplay): Promise<void> {
  const pictures = await Promise.all(images.map(decode));
  const [size] = pictures;
  if (!size) return;
  const slider = root.querySelector('input') as HTMLInputElement;
  const button = root.querySelector('button') as HTMLButtonElement;
  const clock = root.querySelector('.when') as HTMLElement;
  let timer: number | undefined;

  const show = (frame: number) => {
    let reference: ImageData | undefined;
    for (const [index, lane] of [...root.querySelectorAll('.lane')].entries()) {
      const context = contextOf(lane.querySelector('.view') as HTMLCanvasElement, size);
      const picture = pictures[lanes[index]?.[frame] ?? -1];
      if (picture) context.drawImage(picture, 0, 0, size.width, size.height);
      const pixels = context.getImageData(0, 0, size.width, size.height);
      reference ??= pixels;
      showDifference(lane, reference, pixels);
    }
    slider.valueAsNumber = frame;
    clock.textContent = `${((timesMs[frame] ?? 0) / 1000).toFixed(2)} s`;
    slider.setAttribute('aria-valuetext', clock.textContent);
  };
  const pause = () => {
    clearTimeout(timer);
    timer = undefined;
    button.textContent = 'Play';
  };
  const play = () => {
    const frame = slider.valueAsNumber;
    const next = (frame + 1) % timesMs.length;
    button.textContent = 'Pause';
    timer = window.setTimeout(
      () => {
        show(next);
        play();
      },
      next === 0 ? REST_MS : (timesMs[next] ?? 0) - (timesMs[frame] ?? 0),
    );
  };

  button.addEventListener('click', () => (timer === undefined ? play() : pause()));
  slider.addEventListener('input', () => {
    pause();
    show(slider.valueAsNumber);
  });
  show(Math.floor(timesMs.length / 2));
  if (!matchMedia('(prefers-reduced-motion: reduce)').matches) play();
}
