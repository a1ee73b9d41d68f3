import { pageApi } from '../../browser/tab/world.js';
import type * as Api from './page/api.js';

export const focusPage = pageApi<typeof Api>('focus');
