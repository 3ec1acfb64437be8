import { HIDDEN_MS, PANEL_BINDING, PANEL_UPDATE, type PanelCommand, type PanelState } from '../../model/panel.ts';
import { formatClock } from '../../model/play-recording.ts';

const SLOW_RATES_HZ = [40, 30, 15];
/** Below this, what the person feels is the machine and not the game. */
const FULL_PACE = 0.9;

const send = (command: PanelCommand): void => Reflect.get(globalThis, PANEL_BINDING)(JSON.stringify(command));

function make(tag: string, className: string, ...children: (Node | string)[]): HTMLElement {
  const element = Object.assign(document.createElement(tag), { className });
  element.append(...children);
  return element;
}

function button(label: string, command: PanelCommand, isOn = false): HTMLElement {
  return Object.assign(make('button', isOn ? 'on' : '', label), { onclick: () => send(command) });
}

const group = (title: string, ...children: HTMLElement[]): HTMLElement =>
  make('section', '', make('h2', '', title), make('div', 'row', ...children));

function controls({ ratesHz, rateHz, mark }: PanelState): HTMLElement[] {
  const rates = (offered: number[]): HTMLElement[] =>
    offered.map((each) => button(String(each), { kind: 'rate', rateHz: each }, each === rateHz));
  const steps = (name: 'mount' | 'unmount', label: string): HTMLElement =>
    button(mark === name ? 'Done' : label, { kind: 'mark', name: mark === name ? 'end' : name }, mark === name);
  return [
    group('Display, Hz', ...rates(ratesHz)),
    group('Slow device, fps', ...rates(SLOW_RATES_HZ)),
    group('Tab', button(`Hide for ${HIDDEN_MS / 1000} s`, { kind: 'hide' })),
    group(
      mark === 'mount' || mark === 'unmount' ? `Now ${mark} the game, then press Done` : 'Mark',
      button('Play starts here', { kind: 'mark', name: 'play' }, mark === 'play'),
      steps('mount', 'Mount'),
      steps('unmount', 'Unmount'),
    ),
  ];
}

const findings = (state: PanelState): HTMLElement[] => [
  make('h2', '', 'Findings'),
  ...state.findings.map(({ audit, level, message, place = '' }) =>
    make('article', level, make('b', '', audit), make('p', '', message), make('code', '', place)),
  ),
  make('p', 'status', state.status),
];

const [header, main] = [make('header', ''), make('main', '')];
document.title = 'loop-audit';
document.body.append(header, main, make('footer', '', button('Finish and audit', { kind: 'finish' })));

let shown = '';
Reflect.set(globalThis, PANEL_UPDATE, (state: PanelState) => {
  const { playedMs, pace, ...rest } = state;
  const lag = pace < FULL_PACE ? `this machine reaches ${Math.round(pace * 100)}% of real time` : '';
  header.replaceChildren(make('b', '', `Recording ${formatClock(playedMs)}`), make('span', '', lag));
  // A button that is replaced while it is pressed gets no click.
  if (JSON.stringify(rest) === shown) return;
  shown = JSON.stringify(rest);
  main.replaceChildren(...controls(state), ...findings(state));
});

for (const type of ['keydown', 'keyup'] as const) {
  addEventListener(type, (event) => {
    event.preventDefault();
    send({ kind: 'key', code: event.code, isDown: type === 'keydown' });
  });
}
