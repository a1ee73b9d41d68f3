export { sanitize } from './sanitize.js';
