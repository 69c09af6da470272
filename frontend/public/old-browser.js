// Shows the page's notice to a browser older than the build's target. It is served as it is written,
// in syntax that any browser reads, and styles the notice itself, as the style sheets may fail too.
// `isWellFormed` came with Chrome 111 and Safari 16.4, and `:has` with Firefox 121.
if (!("".isWellFormed && [].toSorted && CSS.supports("selector(:has(a))"))) {
  document.getElementById("old-browser").style.cssText =
    "position:relative;z-index:9;margin:0;padding:1em;background:#f2b13c;color:#261a02";
  document.getElementById("old-browser").removeAttribute("hidden");
}
