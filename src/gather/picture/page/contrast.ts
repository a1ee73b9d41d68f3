import { clientRect } from '../../../browser/page/nodes.js';
import { elementOf, type Ref } from '../../../browser/page/refs.js';
import { blend, contrastOf, type Rgba } from '../../../util/colour.js';
import { heightOf, type Point, type Rect, widthOf } from '../../../util/geometry.js';
import { contrastWithin } from '../shapes.js';
import { decode, surface } from './canvas.js';
import { rememberScrolling } from './scrolling.js';
import { finishMotion, type HoldId } from './stillness.js';

const PLAIN = 3;

/** For each area of a picture that shows `view`, how far its letters stand out. */
export async function contrastsIn(shot: string, view: Rect, areas: { rect: Rect; ink?: Rgba }[]): Promise<number[]> {
  const bitmap = await decode(shot);
  const scale = bitmap.width / widthOf(view);
  const contrasts = areas.map(({ rect: area, ink }) => {
    const context = surface(widthOf(area) * scale, heightOf(area) * scale);
    context.drawImage(bitmap, -Math.round((area.left - view.left) * scale), -Math.round((area.top - view.top) * scale));
    const pixels = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
    const [red = 0, green = 0, blue = 0] = pixels.data;
    // Letters that would be plain on this colour had gone when the picture was taken.
    const expected = ink ? contrastOf(blend(ink, [red, green, blue]), [red, green, blue]) : 1;
    return expected >= PLAIN ? expected : contrastWithin(pixels);
  });
  bitmap.close();
  return contrasts;
}

/** Scrolls an element clear of any bars, and gives its corner in viewport px. */
export async function centre(hold: HoldId, ref: Ref): Promise<Point> {
  const element = elementOf(ref);
  rememberScrolling(hold, ref);
  Element.prototype.scrollIntoView.call(element, { block: 'center', inline: 'nearest', behavior: 'instant' });
  await finishMotion();
  const { left, top } = clientRect(element);
  return { x: left - (visualViewport?.offsetLeft ?? 0), y: top - (visualViewport?.offsetTop ?? 0) };
}
