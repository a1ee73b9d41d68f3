// The one way in which we style a page. An adopted sheet leaves the markup alone, and no Content Security Policy stops it.

export function sheetOf(css: string): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  return sheet;
}

/** Puts `css` last in each root, and gives the way to take it out. */
export function adopt(css: string | CSSStyleSheet, roots: readonly DocumentOrShadowRoot[] = [document]): () => void {
  const sheet = typeof css === 'string' ? sheetOf(css) : css;
  for (const root of roots) root.adoptedStyleSheets.push(sheet);
  return () => {
    for (const { adoptedStyleSheets: sheets } of roots)
      if (sheets.includes(sheet)) sheets.splice(sheets.indexOf(sheet), 1);
  };
}
