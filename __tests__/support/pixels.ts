import jpeg from 'jpeg-js';

export function decode({ data }) {
  const { width, height, data: bytes } = jpeg.decode(Buffer.from(data, 'base64'));
  /** The strong channels at a point, as in `r`, `gb` or `rgb` for white. */
  const colourAt = (x, y) =>
    [...'rgb'].filter((_, channel) => bytes[(Math.floor(y) * width + Math.floor(x)) * 4 + channel] > 128).join('');
  return { width, height, colourAt };
}

/** The colours down one column of a page's tiles, each with the CSS px that it runs for, to the nearest 10. */
export function bands(images, cssWidth, cssX) {
  const runs = [];
  for (const { width, height, colourAt } of images.map(decode))
    for (let y = 0; y < height; y++) {
      const colour = colourAt((cssX * width) / cssWidth, y);
      if (runs.at(-1)?.[0] !== colour) runs.push([colour, 0]);
      runs.at(-1)[1] += cssWidth / width;
    }
  return runs.filter(([, length]) => length > 5).map(([colour, length]) => `${colour} ${Math.round(length / 10) * 10}`);
}
