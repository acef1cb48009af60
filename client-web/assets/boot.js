// Runs before the client, in any browser however old, so that the page is never left blank.
// It is written in ES5 for that reason.

(function () {
  var RETRY_MS = 3000;
  var STALLED_MS = 20000;
  var failed = false;

  /** The newest thing that the client needs from each engine: Safari 15.4's, then Chrome 90's. */
  function isNewEnough() {
    var readsSignal = false;
    var options = Object.defineProperty({}, "signal", {
      get: function () {
        readsSignal = true;
        return undefined;
      },
    });
    window.addEventListener("test", function () {}, options);
    return "HTMLDialogElement" in window && readsSignal;
  }

  /**
   * The list of these is also in `tools/new-scripts.js`. Workers do not get them.
   * @param {object} owner
   * @param {string} name
   * @param {PropertyDescriptor & ThisType<any>} descriptor
   */
  function polyfill(owner, name, descriptor) {
    descriptor.configurable = true;
    if (!(name in owner)) Object.defineProperty(owner, name, descriptor);
  }

  /**
   * @param {string} id One of the messages in `index.html`.
   * @returns {void}
   */
  function show(id) {
    if (document.readyState === "loading")
      return document.addEventListener("DOMContentLoaded", show.bind(null, id));
    var message = document.getElementById(id);
    var waiting = document.getElementById("boot-waiting");
    if (message) message.removeAttribute("hidden");
    if (waiting) waiting.setAttribute("hidden", "");
  }

  /** A browser remembers that a module failed to load, so only a reload tries again. */
  function reloadOnceServerAnswers() {
    var probe = new XMLHttpRequest();
    probe.open("GET", "healthz?" + Date.now());
    probe.timeout = RETRY_MS;
    probe.onloadend = function () {
      if (probe.status > 0 && probe.status < 500) location.reload();
      else setTimeout(reloadOnceServerAnswers, RETRY_MS);
    };
    probe.send();
  }

  /** @param {Event} event */
  function onError(event) {
    var file = event.target;
    if (failed || !(file instanceof Element) || !file.hasAttribute("data-needed")) return;
    failed = true;
    show("boot-failed");
    setTimeout(reloadOnceServerAnswers, RETRY_MS);
  }

  /** A file may neither come nor fail. Once started, the client replaces all of the body. */
  function reloadIfStalled() {
    if (!failed && document.getElementById("boot-waiting")) reloadOnceServerAnswers();
  }

  if (!isNewEnough()) {
    document.documentElement.setAttribute("data-too-old", "");
    show("boot-too-old");
    return;
  }
  window.addEventListener("error", onError, true);
  setTimeout(reloadIfStalled, STALLED_MS);
  polyfill(Array.prototype, "at", {
    value: function (/** @type {number} */ index) {
      return this[index < 0 ? this.length + index : index];
    },
  });
  polyfill(Object, "hasOwn", { value: Function.call.bind(Object.prototype.hasOwnProperty) });
  // `base.css` keeps the pointer off whatever has the attribute.
  polyfill(HTMLElement.prototype, "inert", {
    get: function () {
      return this.hasAttribute("inert");
    },
    set: function (inert) {
      this.toggleAttribute("inert", Boolean(inert));
    },
  });
})();
