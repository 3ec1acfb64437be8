import type { SdkName } from '../../model/portal-profile.ts';
import { crazygames } from './crazygames.ts';
import { facebook } from './facebook.ts';
import { gamedistribution } from './gamedistribution.ts';
import { poki } from './poki.ts';
import { yandex } from './yandex.ts';
import { youtube } from './youtube.ts';

/** Set by the script that this bundle is wrapped in. */
declare const SDK_NAME: SdkName;

({ crazygames, facebook, gamedistribution, poki, yandex, youtube })[SDK_NAME]();
