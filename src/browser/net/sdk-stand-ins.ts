import { RUNTIME_URL } from '../../model/page-api.ts';
import type { SdkName } from '../../model/portal-profile.ts';
import standIns from '../../page/sdk/main.ts?bundle';

const ADDRESSES: [RegExp, SdkName][] = [
  [/^sdk\.crazygames\.com\/crazygames-sdk-v\d+\.js$/, 'crazygames'],
  [/^game-cdn\.poki\.com\/scripts\/v2\/poki-sdk\.js$/, 'poki'],
  [/^www\.youtube\.com\/game_api\/v\d+\/?$/, 'youtube'],
  [/^(yandex\.(ru|com)\/games\/sdk\/v2\/?|sdk\.games\.s3\.yandex\.net\/sdk\.js)$/, 'yandex'],
  [/^connect\.facebook\.net\/\w+\/fbinstant\.[\w.]+\.js$/, 'facebook'],
  [/^html5\.api\.gamedistribution\.com\/main\.min\.js$/, 'gamedistribution'],
];

/** The script that takes an SDK's place. Yandex adds `/sdk.js` to the game's own host, where it is `missing` here. */
export function sdkStandIn(url: URL, missing: boolean): string | undefined {
  const [, known] = ADDRESSES.find(([pattern]) => pattern.test(url.host + url.pathname)) ?? [];
  const name = missing && url.pathname === '/sdk.js' ? 'yandex' : known;
  // Under the runtime's name, its lines are never blamed and its objects never counted as the game's.
  return name && `(SDK_NAME => {${standIns}})('${name}');\n//# sourceURL=${RUNTIME_URL}`;
}
