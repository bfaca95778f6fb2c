// Runs before the console, in any browser at all. So it is served as it is, and must stay ES5.
(function () {
  var supports = function (/** @type {string} */ condition) {
    return !!window.CSS && !!CSS.supports && CSS.supports(condition);
  };

  // Not every TV names its version, so each is known by something that came with it.
  var chromium = navigator.userAgent.indexOf('AppleWebKit/537.36') >= 0;
  var chromium79 = supports('(width: min(1px, 2px))');
  var chrome109 = 'MathMLElement' in window;
  var safari15 = supports('(aspect-ratio: 1)');
  var isWall = location.pathname === '/bind';

  if (chromium ? (isWall ? chromium79 : chrome109) : safari15) {
    var isRecent =
      'parse' in URL && 'any' in AbortSignal && 'groupBy' in Map && 'rawJSON' in JSON && 'escape' in RegExp;
    var polyfills = document.currentScript && document.currentScript.getAttribute('data-polyfills');
    // Written, not appended: modules run in the order of the page, and this one must be first.
    if (!isRecent) document.write('<script type="module" src="' + polyfills + '"></script>');
    return;
  }

  document.documentElement.setAttribute('data-too-old', '');
  window.onload = function () {
    document.body.innerHTML =
      '<main style="display: block; max-width: 40em; margin: 0 auto; padding: 1em; font: 20px/1.5 sans-serif">' +
      '<div lang="zh-CN"><h2>浏览器版本过旧</h2>' +
      '<p>请使用 Chrome 或 Edge 109、Safari 15 或更新的版本。双核浏览器请切换到极速模式。' +
      '电视大屏请打开 <a href="/bind">/bind</a>，需要 Chromium 79 或更新的版本。</p></div>' +
      '<div lang="zh-TW"><h2>瀏覽器版本過舊</h2>' +
      '<p>請使用 Chrome 或 Edge 109、Safari 15 或更新的版本。' +
      '電視看板請開啟 <a href="/bind">/bind</a>，需要 Chromium 79 或更新的版本。</p></div>' +
      '<div lang="en"><h2>This browser is too old</h2>' +
      '<p>Use Chrome or Edge 109, Safari 15, or anything newer. ' +
      'For a wall screen, open <a href="/bind">/bind</a>, which needs Chromium 79 or newer.</p></div></main>';
  };
})();
