import { test as base, expect } from "@playwright/test";
import { siteUrl } from "./site.ts";
import { Viewer } from "./viewer.ts";

export { expect };

export const PHONE = { width: 360, height: 740 };

export const test = base.extend<{ viewer: Viewer; complaints: string[] }>({
  viewer: ({ page }, use) => use(new Viewer(page)),

  /** Every test fails on a console error, a script's dialog or a request to elsewhere. */
  complaints: [
    async ({ page }, use) => {
      const complaints: string[] = [];
      page.on("pageerror", (error) => complaints.push(`${error}`));
      page.on("console", (message) => {
        if (message.type() === "error") complaints.push(message.text());
      });
      page.on("dialog", (dialog) => {
        complaints.push(`a dialog: ${dialog.message()}`);
        return dialog.dismiss();
      });
      await page.route(
        (url) => url.protocol.startsWith("http") && !url.href.startsWith(siteUrl()),
        (route) => {
          complaints.push(`a request to ${route.request().url()}`);
          return route.abort();
        },
      );
      await use(complaints);
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
});
