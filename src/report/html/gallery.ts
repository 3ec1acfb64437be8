import type { Box, Screenshot } from '../../model/exhibit.ts';
import { html, type Markup } from '../markup.ts';
import { isImage } from './page.ts';

type Entity = Screenshot['entities'][number];

/** In the viewport's pixels. A crop leaves some ground around its entity. */
const CROP = { leastPx: 64, groundPx: 32 };
const AREA_ROOM = 1.05;
/** As shares of the width that is shown, so that they look the same whatever the viewport. */
const OUTLINE = { padding: 1 / 250, least: 1 / 50, badge: 1 / 65, near: 1 / 10 };

const within = (value: number, low: number, high: number): number => Math.max(low, Math.min(high, value));

/** The part of a box that is in view, with room around it. */
function frameOf(box: Box, { width, height }: Screenshot, paddingPx: number, leastPx = 0) {
  const span = (centre: number, size: number, whole: number): [number, number] => {
    const half = Math.max(size + 2 * paddingPx, leastPx) / 2;
    const from = within(centre - half, 0, whole);
    return [Math.round(from), Math.round(within(centre + half, 0, whole) - from)];
  };
  const [[left, across], [top, down]] = [span(box.x, box.width, width), span(box.y, box.height, height)];
  return { left, top, across, down };
}

/** A view box of some size around a box, moved and cut to lie within the screenshot. */
function windowOn(box: Box, shot: Screenshot, wantedAcross: number, wantedDown: number): number[] {
  const seen = frameOf(box, shot, 0);
  const [across, down] = [Math.min(wantedAcross, shot.width), Math.min(wantedDown, shot.height)];
  const left = within(seen.left + (seen.across - across) / 2, 0, shot.width - across);
  const top = within(seen.top + (seen.down - down) / 2, 0, shot.height - down);
  return [left, top, across, down];
}

/** A small canvas is shown without the bare page around it, in a view of the viewport's shape. */
function sceneOf(shot: Screenshot): number[] {
  const { area, width, height } = shot;
  if (!area) return [0, 0, width, height];
  const share = AREA_ROOM * Math.max(area.width / width, area.height / height);
  return windowOn(area, shot, share * width, share * height);
}

function outline(box: Box, shot: Screenshot, leastShare: number, number?: number): Markup {
  const [viewLeft = 0, viewTop = 0, viewWidth = 0] = sceneOf(shot);
  const { left, top, across, down } = frameOf(box, shot, OUTLINE.padding * viewWidth, leastShare * viewWidth);
  const rect = (kind: string) =>
    html`<rect class="${kind}" x="${left}" y="${top}" width="${across}" height="${down}"/>`;
  const radius = Math.round(OUTLINE.badge * viewWidth);
  const [x, y] = [Math.max(left - radius / 2, viewLeft + radius), Math.max(top - radius / 2, viewTop + radius)];
  return html`${rect('halo')}${rect('outline')}${
    number &&
    html`<circle cx="${x}" cy="${y}" r="${radius}"/><text x="${x}" y="${y}" font-size="${radius * 1.4}">${number}</text>`
  }`;
}

/** A report's screenshots. Each is in the page once, and every crop and outline refers to it. */
export class Gallery {
  readonly #shots: Screenshot[];
  readonly #entities: Entity[];

  constructor(shots: Screenshot[] = []) {
    this.#shots = shots.filter(({ image }) => isImage(image));
    this.#entities = this.#shots.flatMap(({ entities }) => entities);
  }

  get isEmpty(): boolean {
    return this.#shots.length === 0;
  }

  definitions(): Markup {
    return html`<svg class="definitions" aria-hidden="true"><defs>${this.#shots.map(
      ({ image, width, height }, at) =>
        html`<image id="shot-${at}" href="${image}" width="${width}" height="${height}"/>`,
    )}</defs></svg>`;
  }

  crop(nameOrLook: string | undefined): Markup | undefined {
    const { entity, shot } = this.#find(nameOrLook) ?? {};
    const [box] = entity?.boxes ?? [];
    if (!entity || !shot || !box) return undefined;
    const seen = frameOf(box, shot, 0);
    const side = Math.max(CROP.leastPx, CROP.groundPx + Math.max(seen.across, seen.down));
    return this.#view(shot, 'crop', windowOn(box, shot, side, side), entity.name, outline(box, shot, 0));
  }

  /** An entity's crop, beside the screenshot with its outline. */
  portrait(name: string | undefined): Markup | undefined {
    const { entity, shot } = this.#find(name) ?? {};
    if (!entity || !shot) return undefined;
    return html`<div class="portrait">${this.#scene(shot, [entity], false)}${this.crop(name)}</div>`;
  }

  /** Every screenshot, with its entities numbered and listed. */
  scenes(): Markup[] {
    return this.#shots.map(
      (shot) => html`<figure class="played">${this.#scene(shot, shot.entities, true)}
<ol>${shot.entities.map(
        (entity) =>
          html`<li><b>${this.#numberOf(entity)}</b>${this.crop(entity.look)}<span>${entity.name}${entity.isPlayer && html`<small>answers the main control</small>`}</span></li>`,
      )}</ol></figure>`,
    );
  }

  #numberOf(entity: Entity): number {
    return this.#entities.indexOf(entity) + 1;
  }

  #find(word: string | undefined): { entity: Entity; shot: Screenshot } | undefined {
    const entity = this.#entities.find(({ look }) => look === word) ?? this.#entities.find(({ name }) => name === word);
    const shot = entity && this.#shots.find(({ entities }) => entities.includes(entity));
    return entity && shot && { entity, shot };
  }

  #scene(shot: Screenshot, entities: Entity[], isNumbered: boolean): Markup {
    const view = sceneOf(shot);
    const outlines = entities.flatMap((entity) =>
      entity.boxes.map((box, at) => {
        const isNear = ({ x, y }: Box): boolean => Math.hypot(x - box.x, y - box.y) < OUTLINE.near * (view[2] ?? 0);
        const hasNumber = isNumbered && !entity.boxes.slice(0, at).some(isNear);
        return outline(box, shot, OUTLINE.least, hasNumber ? this.#numberOf(entity) : undefined);
      }),
    );
    const names = entities.map(({ name }) => name).join(', ');
    const label = names ? `The game, with outlines around ${names}` : 'The game';
    return this.#view(shot, 'scene', view, label, html`${outlines}`);
  }

  #view(shot: Screenshot, kind: string, viewBox: number[], label: string, marks: Markup): Markup {
    return html`<svg class="${kind}" viewBox="${viewBox.map(Math.round).join(' ')}" role="img" aria-label="${label}"><use href="#shot-${this.#shots.indexOf(shot)}"/>${marks}</svg>`;
  }
}
