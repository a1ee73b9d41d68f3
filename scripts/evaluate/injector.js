// Runs in the page under evaluation and breaks one of its elements. It shares no code with the rules.
/* global document, getComputedStyle, location, addEventListener, Range, Text */
(() => {
  const query = new URLSearchParams(location.search);
  const fault = query.get('fault');
  let state = Number(query.get('seed'));
  const random = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  const between = (low, high) => Math.round(low + random() * (high - low));

  const root = document.documentElement;
  const box = (element) => element.getBoundingClientRect();
  const style = (element) => getComputedStyle(element);
  const ancestors = (element) =>
    element.parentElement ? [element.parentElement, ...ancestors(element.parentElement)] : [];
  const inner = (element) => ancestors(element).filter((at) => at !== root && at !== document.body);
  const ownText = (element) =>
    [...element.childNodes].find((node) => node instanceof Text && node.data.trim().length >= 8);
  const isBlock = (element) => style(element).display === 'block';
  const isUnclipped = (element) =>
    inner(element).every(
      (at) =>
        style(at).overflowX === 'visible' ||
        (box(at).right >= root.clientWidth - 1 && style(at).overflowX === 'hidden'),
    );
  const set = (element, rules) =>
    Object.entries({ transition: 'none', ...rules }).forEach(([name, value]) =>
      element.style.setProperty(name, value, 'important'),
    );
  const rigid = (width) => ({
    width: `${width}px`,
    'min-width': '0',
    'max-width': 'none',
    flex: 'none',
    'box-sizing': 'border-box',
  });
  function lines(element) {
    const range = new Range();
    range.selectNodeContents(ownText(element));
    return [...range.getClientRects()];
  }
  function isShown(element) {
    const { left, right, width, height } = box(element);
    if (width < 24 || height < 12 || left < 0 || right > root.clientWidth) return false;
    if (!element.checkVisibility({ opacityProperty: true, visibilityProperty: true })) return false;
    return inner(element).every(
      (at) => style(at).overflow === 'visible' || (box(at).right >= right && box(at).bottom >= box(element).bottom),
    );
  }
  const shared = (a, b) => ({
    x: Math.min(a.right, b.right) - Math.max(a.left, b.left),
    y: Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
  });
  const TEXT = 'p,h1,h2,h3,h4,h5,h6,div,li,a,span,label';
  const CONTROLS = 'button,select,textarea,input:not([type=checkbox],[type=radio],[type=file],[type=range])';

  // Each gives its candidates, and a change that returns true once the fault is really on show.
  const FAULTS = {
    'too-wide': [
      TEXT,
      (element) => {
        if (!isBlock(element) || !ownText(element) || !isUnclipped(element) || style(element).overflowX !== 'visible')
          return false;
        set(element, rigid(root.clientWidth + between(40, 300)));
        return lines(element).some((line) => line.right > root.clientWidth + 10 && line.left < root.clientWidth - 10);
      },
    ],
    'out-of-card': [
      `${CONTROLS},img,p`,
      (element) => {
        const card = inner(element).find(
          (at) => parseFloat(style(at).borderRightWidth) || style(at).boxShadow !== 'none',
        );
        if (!card || !isUnclipped(element) || style(element).position === 'absolute') return false;
        const edge = box(card).right;
        set(element, rigid(edge - box(element).left + between(20, 80)));
        const drawn = element.matches('p') ? (ownText(element) ? lines(element) : []) : [box(element)];
        return (
          box(card).right === edge &&
          box(element).right < root.clientWidth &&
          drawn.some(({ right }) => right > edge + 10)
        );
      },
    ],
    'text-on-text': [
      TEXT,
      (element) => {
        const above = element.previousElementSibling;
        if (!above || ![element, above].every((at) => isBlock(at) && ownText(at) && isShown(at))) return false;
        const pull = lines(element)[0].top - lines(above).at(-1).top - between(0, 4);
        set(element, { position: 'relative', top: `${-pull}px` });
        const { x, y } = shared(lines(element)[0], lines(above).at(-1));
        return pull > 0 && x > 20 && y > 8;
      },
    ],
    'control-on-control': [
      CONTROLS,
      (element) => {
        const all = [...document.querySelectorAll(CONTROLS)];
        const before = all[all.indexOf(element) - 1];
        if (!before || !isShown(before) || style(element).position === 'absolute') return false;
        const [from, to] = [box(element), box(before)];
        const [side, gap, size] =
          shared(from, to).y > 0
            ? ['left', from.left - to.right, Math.min(from.width, to.width)]
            : ['top', from.top - to.bottom, Math.min(from.height, to.height)];
        if (gap < -2 || gap > 80) return false;
        set(element, { position: 'relative', [side]: `${-gap - (size * between(30, 45)) / 100}px` });
        const { x, y } = shared(box(element), box(before));
        return x > 8 && y > 8;
      },
    ],
    'cut-text': [
      TEXT,
      (element) => {
        if (!isBlock(element) || !ownText(element) || style(element).textOverflow !== 'clip') return false;
        const [first, second] = lines(element);
        if (second)
          set(element, {
            overflow: 'hidden',
            'box-sizing': 'border-box',
            flex: 'none',
            height: `${second.top + second.height / 2 - box(element).top}px`,
          });
        else
          set(element, {
            ...rigid((first.width * between(50, 80)) / 100),
            overflow: 'hidden',
            'white-space': 'nowrap',
          });
        const { right, bottom } = box(element);
        return lines(element).some(
          (line) => line.left < right - 10 && (line.right > right + 8 || line.bottom > bottom + 6),
        );
      },
    ],
    'layer-on-control': [
      `${CONTROLS},a[href]`,
      (element) => {
        if (element.matches(':disabled') || style(element).pointerEvents === 'none') return false;
        if (
          [element, ...inner(element)].some((at) => style(at).position === 'fixed') &&
          box(element).bottom > root.clientHeight
        )
          return false;
        const layer = document.body.appendChild(document.createElement('div'));
        set(layer, { position: 'absolute', left: '0', top: '0', 'z-index': '99999' });
        const [{ left, top, width, height }, origin] = [box(element), box(layer)];
        set(layer, {
          left: `${left - origin.left}px`,
          top: `${top - origin.top}px`,
          width: `${width}px`,
          height: `${height}px`,
        });
        return true;
      },
    ],
    'missing-image': [
      'img',
      (element) => {
        if (!element.naturalWidth) return false;
        element.removeAttribute('srcset');
        element.src = '/injected-missing.png';
        return true;
      },
    ],
  };

  function breakOne([selector, apply]) {
    const candidates = [...document.querySelectorAll(selector)].filter(isShown).map((element) => [random(), element]);
    for (const [, element] of candidates.sort(([a], [b]) => a - b)) {
      const before = element.style.cssText;
      if (apply(element)) return element;
      element.style.cssText = before;
    }
  }

  function inject() {
    if (fault === 'emptied') document.body.replaceChildren(document.createElement('div'));
    if (fault === 'no-viewport-meta') return document.querySelector('meta[name=viewport]') ? [] : ['head'];
    const element = fault === 'emptied' ? document.body : breakOne(FAULTS[fault]);
    element?.setAttribute('data-testid', 'injected');
    return element ? ['[data-testid="injected"]', `#${element.id}`] : [];
  }

  // The wait lets the templates' own preloaders leave.
  addEventListener('load', () =>
    setTimeout(() => {
      console.warn(`injected ${JSON.stringify(inject())}`);
      document.body.appendChild(document.createElement('div')).id = 'injection-done';
      set(document.body.lastChild, { position: 'fixed', top: '0', width: '2px', height: '2px' });
    }, 700),
  );
})();
