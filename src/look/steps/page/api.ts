export { nextFrame } from '../../../browser/page/nodes.js';
export * from './aim.js';
export * from './clipboard.js';
export * from './fields.js';
export * from './scroll.js';
export * from './typing.js';
