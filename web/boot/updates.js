// Registers the service worker, and offers a new build once all of it is on the device.
import { Workbox } from "workbox-window";
import { siteURL } from "./site.js";

export function keepOffline() {
  if (!("serviceWorker" in navigator)) return;
  // Waiting spares the first visit from downloading everything twice at once.
  if (document.documentElement.dataset.state !== "loading") register();
  else addEventListener("startup-settled", register, { once: true });
}

async function register() {
  const workbox = new Workbox(siteURL("service-worker.js"));
  const offer = () => (document.getElementById("update").hidden = false);
  workbox.addEventListener("waiting", offer);
  // Another tab took the update. This one is not reloaded under the referee's hands.
  workbox.addEventListener("controlling", ({ isUpdate }) => isUpdate && offer());

  let registration;
  function restart() {
    const waiting = registration?.waiting;
    if (!waiting) return location.reload();
    waiting.onstatechange = () => waiting.state !== "activating" && location.reload();
    workbox.messageSkipWaiting();
  }
  document.getElementById("update-now").onclick = restart;
  // The mend for a build that cannot start may be the one that is waiting.
  window.startup.retry = restart;

  try {
    registration = await workbox.register({ immediate: true });
  } catch (error) {
    console.warn("The app could not be kept for offline use.", error);
    return;
  }
  // An installed app may stay open for weeks. With no signal the check just fails.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}
