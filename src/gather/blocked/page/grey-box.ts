/** A grey picture of this size, as a CSS value. */
export const greyBox = (width: number, height: number): string =>
  `url("data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' width='${width}' height='${height}' style='background:%23ccc'/>")`;
