import { LensError } from '../../util/errors.js';
import type { Point } from '../../util/geometry.js';

const POSITION = /^\s*(\d+(?:\.\d+)?)\s*[, ]\s*(\d+(?:\.\d+)?)\s*$/;

/** A point from the target's top left corner, in CSS px. None for its middle. */
export function positionIn(value: string): Point | undefined {
  const [, x, y] = POSITION.exec(value) ?? [];
  if (value && !x)
    throw new LensError(
      'INVALID_ARGUMENT',
      'A click or a hover takes no value but a position in its target.',
      'Give one such as "40,25", or none. To answer a confirm, put a dialog step first.',
    );
  return x ? { x: Number(x), y: Number(y) } : undefined;
}

/** What the actions of the mouse share. */
export const AIMED = {
  needs: { target: true },
  takesBoth: true,
  check: async (value: string) => Promise.resolve(positionIn(value)),
} as const;
