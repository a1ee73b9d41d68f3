import { type Action, StepFailure } from '../action.js';
import { navigating } from '../history.js';

export const back: Action<'back'> = {
  name: 'back',
  needs: {},
  async run(tab, call, { windows }) {
    const { currentIndex, entries } = await tab.cdp.send('Page.getNavigationHistory');
    const earlier = entries[currentIndex - 1];
    // What a tab held before the look's own URL was ours, and ends in a blank page.
    if (earlier && !earlier.url.startsWith('about:')) {
      tab.interceptor?.refuseRepost(earlier.url.replace(/#.*/s, ''));
      await navigating(tab, call, () => tab.cdp.send('Page.navigateToHistoryEntry', { entryId: earlier.id }));
      const wasRefused = tab.interceptor?.heldBack;
      tab.interceptor?.releaseDocument();
      if (wasRefused)
        throw new StepFailure('The earlier page is the answer to a POST, which going back would send again. Use goto.');
      return;
    }
    if (!(await windows.closeCurrent())) throw new StepFailure('There is no earlier page. Use goto.');
  },
};
