"use strict";

const SILENCE_MS = 8000; // the console sends a heartbeat every 3 s
const RETRY_MS = 1000;

/** Calls `show` with each value of a feed, reconnects for ever, and shows #offline while it is out of date. */
function follow(path, show) {
  const source = new EventSource(path);
  let watchdog = setTimeout(lost, SILENCE_MS);

  function setOffline(offline) {
    document.getElementById("offline").hidden = !offline;
    document.body.classList.toggle("offline", offline);
  }

  function heard() {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE_MS);
    setOffline(false);
  }

  // A browser's own retry gives up after a refusal, and never notices a console that has lost power.
  function lost() {
    clearTimeout(watchdog);
    source.close();
    setOffline(true);
    setTimeout(() => follow(path, show), RETRY_MS);
  }

  source.onerror = lost;
  source.addEventListener("beat", heard);
  source.onmessage = (message) => {
    heard();
    show(JSON.parse(message.data));
  };
}
