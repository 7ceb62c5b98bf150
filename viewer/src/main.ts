import { mountPoster } from "./poster.ts";
import { mountViewer } from "./viewer.ts";

for (const root of document.querySelectorAll<HTMLElement>("[data-viewer]")) {
  void mountViewer(root, JSON.parse(root.dataset.viewer ?? ""));
}
for (const root of document.querySelectorAll<HTMLElement>("[data-poster]")) {
  mountPoster(root, JSON.parse(root.dataset.poster ?? ""));
}
