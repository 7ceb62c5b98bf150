// Keeps a server's page current.
import { keepCurrent, refresh } from "./morph.ts";

// The forms of a page that the Back button brings back may have been sent already.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
void keepCurrent(() => refresh(location.pathname + location.search, ["header.site", "main"]));
