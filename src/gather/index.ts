import type { RecordingId } from '../model/trace.ts';
import { recordAbsences } from './absences.ts';
import { recordBackground } from './background.ts';
import { recordFrameCost } from './frame-cost.ts';
import { recordGameplay } from './gameplay.ts';
import { recordGarbage } from './garbage.ts';
import type { Gatherer } from './gatherer.ts';
import { recordHub } from './hub.ts';
import { recordLoading } from './loading.ts';
import { recordLongPlay } from './long-play.ts';
import { searchMountSteps } from './mount-search.ts';
import { recordMounts } from './mounts.ts';
import { recordOpening } from './opening.ts';
import { recordOutage } from './outage.ts';
import { recordPageErrors } from './page-errors.ts';
import { recordPortalFacts } from './portal-facts.ts';
import { recordRehearsal } from './rehearsal.ts';
import { recordRemounts } from './remounts.ts';
import { recordSlowPlay } from './slow-play.ts';
import { recordTaps } from './taps.ts';
import { recordTimedPlay } from './timed-play.ts';

/** In order of worth: when time is short, the first get the browser. */
export const GATHERERS: { [Id in RecordingId]: Gatherer<Id> } = {
  gameplay: recordGameplay,
  timedPlay: recordTimedPlay,
  absences: recordAbsences,
  opening: recordOpening,
  pageErrors: recordPageErrors,
  taps: recordTaps,
  slowPlay: recordSlowPlay,
  background: recordBackground,
  hub: recordHub,
  entrance: searchMountSteps,
  mounts: recordMounts,
  remounts: recordRemounts,
  longPlay: recordLongPlay,
  loading: recordLoading,
  outage: recordOutage,
  portalFacts: recordPortalFacts,
  rehearsal: recordRehearsal,
  garbage: recordGarbage,
  frameCost: recordFrameCost,
};
