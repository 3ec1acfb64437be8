// Runs only in the load that tries out answers to withheld requests, and tells what the game does with them.
import { ANSWER_USE_BINDING, type AnswerUse, addressOf, TRIAL_ANSWER_KEY } from '../../model/withheld.ts';
import { beforeMethod, patchAccessor, patchMethod, prototypeOf } from '../patch.ts';
import { createStandIns } from './stand-in.ts';

const RAW_ANSWER = new RegExp(`"${TRIAL_ANSWER_KEY}":"([^"]+)"`);
const told = new Set<string>();

function report({ address, path, kind }: AnswerUse): void {
  const use = `${kind}\n${address}\n${path}`;
  if (!told.has(use)) Reflect.get(globalThis, ANSWER_USE_BINDING)?.(use);
  told.add(use);
}

const { standIn, noticeShown } = createStandIns(report);
const reportTaken = (url: string): void => report({ address: addressOf(url), path: '', kind: 'taken' });

function swap(value: unknown): unknown {
  const address = value && Object.getOwnPropertyDescriptor(value, TRIAL_ANSWER_KEY)?.value;
  if (!address) return value;
  report({ address, path: '', kind: 'parsed' });
  return standIn(address);
}

function notice(text: string): void {
  const [, address] = RAW_ANSWER.exec(text) ?? [];
  if (address) report({ address, path: '', kind: 'shown' });
  else noticeShown(text);
}

patchMethod(
  JSON,
  'parse',
  (native) =>
    (...args) =>
      swap(native(...args)),
);
patchMethod(
  Response.prototype,
  'json',
  (native) =>
    function () {
      return native.call(this).then(swap);
    },
);
for (const name of ['text', 'arrayBuffer', 'blob', 'bytes']) {
  beforeMethod<Response>(Response.prototype, name, ({ url }) => reportTaken(url));
}
for (const name of ['response', 'responseText', 'responseXML']) {
  patchAccessor(XMLHttpRequest.prototype, name, ({ get }) => ({
    get(this: XMLHttpRequest) {
      reportTaken(this.responseURL);
      return swap(get.call(this));
    },
  }));
}
// A level can be lines of text.
beforeMethod<unknown>(String.prototype, 'split', (text) => {
  const [, address] = (typeof text === 'string' && RAW_ANSWER.exec(text)) || [];
  if (address) report({ address, path: 'lines', kind: 'read' });
});

for (const owner of ['CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D']) {
  for (const name of ['fillText', 'strokeText'])
    beforeMethod(prototypeOf(owner), name, (_, [text]) => notice(`${text}`));
}
new MutationObserver((records) => {
  for (const { type, target, addedNodes } of records) {
    for (const node of type === 'characterData' ? [target] : addedNodes) {
      // Text alone would run the cells of a table together.
      notice(node instanceof Element ? node.innerHTML : (node.textContent ?? ''));
    }
  }
}).observe(document, { subtree: true, childList: true, characterData: true });
