export { view } from '../../../browser/tab/page/api.js';
export { rescale, stitch } from './canvas.js';
export { centre, contrastsIn } from './contrast.js';
export { isBlank } from './blank.js';
export { hideFromMouse, hovered, muteMouse, showToMouse } from './hover.js';
export { isPinned, rememberScrolling, reveal, scroller, scrollToShot } from './scrolling.js';
export { finishAnimations, finishMotion, freeze, release } from './stillness.js';
