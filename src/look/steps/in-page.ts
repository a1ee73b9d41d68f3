import { pageApi } from '../../browser/tab/world.js';
import type * as Api from './page/api.js';

export const stepsPage = pageApi<typeof Api>('steps');
