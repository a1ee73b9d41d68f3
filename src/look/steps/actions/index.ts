import type { Action } from '../action.js';
import { back } from './back.js';
import { click, doubleClick, rightClick } from './click.js';
import { dialog } from './dialog.js';
import { drag } from './drag.js';
import { evaluate } from './evaluate.js';
import { goto } from './goto.js';
import { hover } from './hover.js';
import { look } from './look.js';
import { press } from './press.js';
import { reload } from './reload.js';
import { resize } from './resize.js';
import { scroll } from './scroll.js';
import { select } from './select.js';
import { type } from './type.js';
import { upload } from './upload.js';
import { wait } from './wait.js';

export const ACTIONS = [
  click,
  type,
  select,
  press,
  hover,
  scroll,
  wait,
  goto,
  reload,
  back,
  upload,
  drag,
  doubleClick,
  rightClick,
  dialog,
  resize,
  look,
  evaluate,
] as const;

export type ActionName = (typeof ACTIONS)[number]['name'];

const BY_NAME = Object.fromEntries(ACTIONS.map((action) => [action.name, action])) as Record<ActionName, Action>;

export const actionOf = (name: ActionName): Action => BY_NAME[name];
