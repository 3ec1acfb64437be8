import { ANSWER_USE_BINDING, type AnswerUse } from '../model/withheld.ts';
import script from '../page/trial-answers/main.ts?bundle';
import type { SessionOptions } from './session.ts';

const MAX_USES = 5000;

/** For a session in which withheld fetches and XHRs succeed. What the game does with the answers is added to `uses`. */
export const withTrialAnswers = (uses: AnswerUse[]): SessionOptions => ({
  fresh: true,
  scripts: [`(() => {${script}})()`],
  async prepare({ cdp, traffic }) {
    traffic.giveTrialAnswers();
    cdp.on('Runtime.bindingCalled', ({ name, payload }) => {
      // The page can call the binding with anything, so nothing here may throw.
      const [kind, address = '', path = ''] = payload.split('\n');
      if (name === ANSWER_USE_BINDING && uses.length < MAX_USES) uses.push({ address, path, kind } as AnswerUse);
    });
    await cdp.send('Runtime.enable');
    await cdp.send('Runtime.addBinding', { name: ANSWER_USE_BINDING });
  },
});
