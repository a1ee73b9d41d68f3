import { pageScript } from '../browser/tab/page-scripts.js';
import { Tab } from '../browser/tab/tab.js';
import type * as Markers from './page/markers.js';

type Question = 'ownerOfRule' | 'componentStarts';

/** Asks what the page's frameworks have recorded, which only its own world can see. */
export async function askMarkers<Name extends Question>(
  { cdp }: Tab,
  name: Name,
  ...args: Parameters<(typeof Markers)[Name]>
): Promise<ReturnType<(typeof Markers)[Name]> | undefined> {
  const expression = `(() => { ${pageScript('markers')}; return bundle.${name}(...${JSON.stringify(args)}) })()`;
  const { result } = await cdp.send('Runtime.evaluate', { expression, returnByValue: true, silent: true });
  return result.value as ReturnType<(typeof Markers)[Name]> | undefined;
}
