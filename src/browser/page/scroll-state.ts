import { ROUNDING } from '../../util/geometry.js';
import { pageRect, queryDeep } from './nodes.js';

/** On a phone the screen also pans inside a wider page's layout viewport. Only scrollIntoView moves it there. */
function panTo(left: number, top: number): void {
  const root = document.documentElement;
  const corner = pageRect(root);
  const aim = { scrollMargin: `${corner.top - top}px 0 0 ${corner.left - left}px`, scrollPadding: '0px' };
  const animation = root.animate([aim, aim], { fill: 'both' });
  root.scrollIntoView({ block: 'start', inline: 'start', behavior: 'instant' });
  animation.cancel();
}

/** `scrollBack` returns everything to where it is now. A layout that is shorter for a while clamps it for good. */
export function rememberScrolls(): { scrollBack: () => void; isClamped: () => boolean } {
  const { pageLeft = 0, pageTop = 0 } = visualViewport ?? {};
  const scrolled = queryDeep('*')
    .filter((element) => element.scrollTop || element.scrollLeft)
    .map((element) => ({ element, left: element.scrollLeft, top: element.scrollTop }));
  const moved = () =>
    scrolled.filter(({ element, left, top }) => element.scrollTop !== top || element.scrollLeft !== left);
  const isPanned = (now = visualViewport) =>
    !!now && Math.hypot(now.pageLeft - pageLeft, now.pageTop - pageTop) > ROUNDING;
  const scrollBack = () => {
    for (const { element, left, top } of moved()) element.scrollTo({ left, top, behavior: 'instant' });
    if (isPanned()) panTo(pageLeft, pageTop);
  };
  // To ask costs a layout, and an offset of 0 cannot have been clamped.
  return { scrollBack, isClamped: () => moved().length > 0 || (!!(pageLeft || pageTop) && isPanned()) };
}
