// Only a browser that lacks something loads this: see browser-check.js.
import 'core-js/stable/index.js';
import './abort-polyfills';

// Before 16.4, Safari has full screen only under its own names.
if (!('fullscreenEnabled' in Document.prototype) && 'webkitFullscreenEnabled' in document) {
  for (const [owner, name, theirs] of [
    [Document.prototype, 'fullscreenEnabled', 'webkitFullscreenEnabled'],
    [Document.prototype, 'fullscreenElement', 'webkitFullscreenElement'],
    [Document.prototype, 'exitFullscreen', 'webkitExitFullscreen'],
    [Element.prototype, 'requestFullscreen', 'webkitRequestFullscreen'],
  ] as const)
    Object.defineProperty(owner, name, { ...Object.getOwnPropertyDescriptor(owner, theirs) });
  document.addEventListener('webkitfullscreenchange', () => document.dispatchEvent(new Event('fullscreenchange')));
}
