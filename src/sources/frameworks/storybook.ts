// A story's elements are those of its own framework. Storybook draws it in a canvas, which the manager holds in a frame.
import type { Overlay } from '../diagnostics.js';
import { read } from './overlay-text.js';

const canvasInManager = () => document.querySelector<HTMLIFrameElement>('iframe#storybook-preview-iframe');

export const isStorybookManager = (): boolean => canvasInManager() !== null;

export function storybookOverlay(): Overlay | undefined {
  const canvas = canvasInManager()?.contentDocument ?? document;
  const panel = canvas.querySelector('.sb-show-errordisplay > .sb-errordisplay');
  if (!panel) return undefined;
  const frames = read(panel, '#error-stack').match(/^\s+at \S.*$/gm);
  // The stack is as served, and is traced later.
  return { tool: 'storybook', message: read(panel, '#error-message'), source: frames?.slice(0, 10).join('\n') };
}
