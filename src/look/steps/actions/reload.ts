import { type Action, StepFailure } from '../action.js';
import { navigating } from '../history.js';

export const reload: Action<'reload'> = {
  name: 'reload',
  needs: {},
  async run(tab, call) {
    if (tab.main.posted)
      throw new StepFailure('The page is the answer to a POST, which a reload would send again. Use goto.');
    await navigating(tab, call, () => tab.cdp.send('Page.reload'));
  },
};
