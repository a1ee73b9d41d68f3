import { hasShapes } from '../shapes.js';
import { decode, surface } from './canvas.js';

export async function isBlank(shot: string): Promise<boolean> {
  const bitmap = await decode(shot);
  const context = surface(bitmap.width, bitmap.height);
  const { width, height } = context.canvas;
  context.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return !hasShapes(context.getImageData(0, 0, width, height));
}
