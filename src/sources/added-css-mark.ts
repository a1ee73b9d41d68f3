/** Starts the sheet that the `css` argument adds, to tell it from the page's. An empty layer, since a comment is not kept. */
export const ADDED_CSS_MARK = '@layer css-argument;';
