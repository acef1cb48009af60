import { connectionStatus, onConnected } from "../core/connection.js";

/** For a failure that the socket outlives, such as a database that is away. */
const RETRY_MS = 5000;

/** Presses every "Try again" marked `data-retry`, so that an outage's end needs no tap. */
export function retryByItself() {
  const retry = () => {
    for (const button of document.querySelectorAll("[data-retry]"))
      if (button instanceof HTMLElement) button.click();
  };
  onConnected(retry);
  setInterval(() => connectionStatus.value === "online" && !document.hidden && retry(), RETRY_MS);
}
