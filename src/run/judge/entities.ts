import { boxOf, elementShowing, joinPieces } from '../../analysis/outlines.ts';
import type { AuditId } from '../../model/audit-id.ts';
import type { Box, Screenshot } from '../../model/exhibit.ts';
import type { Outline, Still } from '../../model/recordings/pictures.ts';
import type { AuditResult, Fault, Finding } from '../../model/result.ts';
import type { Trace } from '../../model/trace.ts';

/** In the others, an entity is an error's class, a resource or a rule. */
const ABOUT_DRAWN: AuditId[] = ['refresh-rate', 'stall', 'input', 'slow-device'];

/** One at rest is taken for one that was seen to move if their sizes are within this share. */
const SIZE_SLACK = 0.25;

interface Entity {
  name: string;
  look: string;
  /** The player changes its look as it stands, runs and falls. */
  looks: string[];
  isPlayer: boolean;
}

/** The one entity that a look or a name stands for, in every audit. */
function entityOf(lookOrName: string, { recordings: { gameplay, timedPlay, slowPlay } }: Trace): Entity {
  const identities = [timedPlay, slowPlay].flatMap((comparison) => comparison?.identities ?? []);
  const named = identities.find(({ name }) => name === lookOrName);
  const seen = named?.look ?? lookOrName;
  const controls = gameplay?.controls ?? [];
  const control =
    controls.find(({ look }) => look === seen) ?? controls.find(({ otherLooks }) => otherLooks.includes(seen));
  const look = control?.look || seen;
  const looks = [look, seen, ...(control?.otherLooks ?? [])];
  const [known] = looks.flatMap((each) => identities.filter((identity) => identity.look === each));
  return {
    name: (named ?? known)?.name ?? look,
    look,
    looks,
    isPlayer: !!control && control === controls[0],
  };
}

/** What a finding calls its entity. Its id is made from the audit's own word, so a baseline holds whichever audits run. */
export function namingOf(audit: AuditId, { entity }: Fault, trace: Trace): Pick<Finding, 'entity' | 'appearance'> {
  if (!entity || !ABOUT_DRAWN.includes(audit)) return {};
  const { name, look } = entityOf(entity, trace);
  return { entity: name, ...(name !== look && { appearance: look }) };
}

function stillsOf({ gameplay, timedPlay, slowPlay }: Trace['recordings']): Still[] {
  const { screenshot, outlines = [] } = gameplay ?? {};
  // The last is the coarsest.
  return [
    ...[timedPlay, slowPlay].flatMap((comparison) => comparison?.stills ?? []),
    ...(screenshot ? [{ image: screenshot, outlines }] : []),
  ];
}

/** Tests whether an outline is of an entity, and not only of its look. */
function matcherFor(look: string, { timedPlay }: Trace['recordings']): (outline: Outline) => boolean {
  const { windows = [], actions = [] } = timedPlay?.pairs ?? {};
  const samples = [...windows.map(({ sample }) => sample), ...actions.flatMap(({ samples }) => samples)];
  const movers = samples.flatMap(({ entities }) => entities.filter((entity) => entity.look === look));
  const gauges = samples.flatMap(({ gauges }) => gauges.filter((gauge) => gauge.look === look));
  const elements = new Set(gauges.flatMap(({ id }) => elementShowing(id)));
  const looks = [look, ...(elements.size === 1 ? elements : [])];
  const isAsLarge = (a: Box, b: Pick<Box, 'width' | 'height'>): boolean =>
    Math.abs(a.width - b.width) + Math.abs(a.height - b.height) <= SIZE_SLACK * (b.width + b.height);
  return (outline) =>
    looks.some((each) => outline.looks.includes(each)) &&
    (!outline.hasNotMoved || movers.length === 0 || movers.some((mover) => isAsLarge(outline, mover)));
}

/** The DOM probe outlines canvases too, by their tags. */
function canvasAround(boxes: Box[], { outlines }: Still): Box | undefined {
  const [canvas] = outlines
    .filter(({ looks }) => looks.some((look) => /^canvas([#.]|$)/.test(look)))
    .sort((a, b) => b.width * b.height - a.width * a.height);
  const holds = (around: Box, { x, y }: Box): boolean =>
    Math.abs(x - around.x) <= around.width / 2 && Math.abs(y - around.y) <= around.height / 2;
  return canvas && boxes.length > 0 && boxes.every((box) => holds(canvas, box)) ? boxOf(canvas) : undefined;
}

/** The screenshots that show the player and the entities that findings and tables name, each in one of them. */
export function screenshotsOf(audits: AuditResult[], trace: Trace): Screenshot[] {
  const { recordings, settings } = trace;
  if (!recordings.gameplay || recordings.gameplay.state === 'not-reached') return [];
  const about = audits.filter(({ id }) => ABOUT_DRAWN.includes(id));
  const words = [
    ...about.flatMap(({ findings }) => findings.map(({ entity }) => entity)),
    recordings.gameplay.controls[0]?.look,
    ...about.flatMap(({ exhibits }) => exhibits.flatMap((each) => (each.type === 'table' && each.looks) || [])),
  ];
  const all = words.flatMap((word) => (word ? [entityOf(word, trace)] : []));
  const entities = all.filter((entity) => entity === all.find(({ look }) => look === entity.look));
  const stills = stillsOf(recordings);
  const placed = entities.flatMap(({ looks, ...entity }) => {
    const matchers = [...new Set(looks)].map((look) => matcherFor(look, recordings));
    const sightings = stills.flatMap((still) =>
      matchers.map((matches) => ({ still, outlines: still.outlines.filter(matches) })),
    );
    const { still, outlines = [] } = sightings.find((each) => each.outlines.length > 0) ?? {};
    return still ? [{ still, entity: { ...entity, boxes: joinPieces(outlines) } }] : [];
  });
  const used = stills.filter((still) => placed.some((each) => each.still === still));
  return (used.length > 0 ? used : stills.slice(0, 1)).map((still) => {
    const own = placed.filter((each) => each.still === still).map(({ entity }) => entity);
    const area = canvasAround(
      own.flatMap(({ boxes }) => boxes),
      still,
    );
    return { image: still.image, ...settings.viewport, ...(area && { area }), entities: own };
  });
}
