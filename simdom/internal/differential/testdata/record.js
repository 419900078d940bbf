// Records the events of one frame. The top frame collects the lines of all.
(function () {
  var lines = {}, submitted = false, used = false;
  var keep = function (frame, line) { (lines[frame] = lines[frame] || []).push(line); };

  /** Adds its arguments to the transcript. */
  window.log = function () {
    var line = Array.prototype.join.call(arguments, " ");
    if (window === top) keep("", line);
    else top.postMessage([window.name, line], "*");
  };
  addEventListener("message", function (e) { if (Array.isArray(e.data)) keep(e.data[0], e.data[1]); });

  window.takeLog = function () {
    var taken = Object.keys(lines).sort().map(function (frame) {
      return (frame ? "in " + frame + ": " : "") + lines[frame].join(", ");
    });
    lines = {};
    return taken;
  };

  function nameOf(target) { return target.id ? "#" + target.id : target.localName; }

  function record(e) {
    var target = e.composedPath()[0];
    if (!target.localName) return;
    used = used || e.type === "click" || e.type === "keydown";
    // Focus moves between the parts of a date, which are Chrome's own elements.
    if (e.relatedTarget && e.relatedTarget.localName === "span" && !e.relatedTarget.id) return;
    // When Tab crosses to another process, its release races with the move of focus.
    if (e.type === "keyup" && e.key === "Tab" && (top.length > 0 || window !== top)) return;
    // Before any input, the toggle of an open details races with autofocus.
    if (e.type === "toggle" && !used) return;
    // After a POST that leaves the page in place, Chrome lists the form again for itself.
    if (e.type === "formdata" && !submitted) return;
    submitted = e.type === "submit" || submitted && e.type !== "formdata";
    var parts = [e.type + (e.isTrusted ? "" : "*"), nameOf(target)];
    if (e.key !== undefined) parts.push(JSON.stringify(e.key));
    if (e.inputType) parts.push(e.inputType, JSON.stringify(e.data));
    if (e.relatedTarget) parts.push("with " + nameOf(e.relatedTarget));
    if (e.submitter) parts.push("by " + nameOf(e.submitter));
    if (e.newState) parts.push(e.oldState + ">" + e.newState);
    if (target.type === "checkbox" || target.type === "radio") {
      if (e.type === "click") parts.push(target.checked);
    } else if (e.type === "input" && target.value !== undefined) {
      parts.push("=" + JSON.stringify(target.value));
    }
    log(parts.join(" "));
  }

  /** Logs how far the page has scrolled, and where each element with an id is. */
  window.logBoxes = function () {
    log("scrolled", scrollX, scrollY);
    document.querySelectorAll("[id]:not(option, optgroup)").forEach(function (el) {
      var box = el.getBoundingClientRect();
      log(nameOf(el), [box.x, box.y, box.width, box.height].map(Math.round).join(" "));
    });
  };

  /** Records some more types of event, with where the mouse is. */
  window.recordMouse = function (more) {
    more.split(" ").forEach(function (type) {
      document.addEventListener(type, function (e) {
        var places = ["client", "page", "offset"].map(function (name) { return e[name + "X"] + "," + e[name + "Y"]; });
        log(type, nameOf(e.target), e.relatedTarget ? "with " + nameOf(e.relatedTarget) : "alone", places.join(" "));
      }, true);
    });
  };

  // Moves of the mouse are left out unless a case asks, as Chrome sends some of them a frame after it has settled.
  var types = ("pointerdown mousedown pointerup mouseup click focus blur focusin focusout keydown keypress keyup " +
    "beforeinput textInput input change invalid submit formdata reset beforetoggle toggle command cancel close").split(" ");
  types.forEach(function (type) { addEventListener(type, record, true); });

  /** Stops recording keys, so that the engine sees no need to fill with them. */
  window.ignoreKeys = function () {
    ["keydown", "keypress", "keyup"].forEach(function (type) { removeEventListener(type, record, true); });
  };

  // Events that are not composed, or whose source is inside, never leave their shadow root.
  function listenInShadows(root) {
    root.querySelectorAll("*").forEach(function (host) {
      if (!host.shadowRoot) return;
      types.forEach(function (type) {
        host.shadowRoot.addEventListener(type, function (e) {
          if ((!e.composed || e.submitter || e.source) && e.target.getRootNode() === host.shadowRoot) record(e);
        }, true);
      });
      listenInShadows(host.shadowRoot);
    });
  }
  addEventListener("load", function () { listenInShadows(document); });
})();
