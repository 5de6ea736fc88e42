// The page's entry. The playground is a chunk of its own, which the list never loads.
import { element } from "./dom.ts";
import { showList } from "./list.ts";
import { language, words } from "./words.ts";

document.documentElement.lang = language;
if (new URLSearchParams(location.search).has("edit")) {
  import("./playground/playground.ts").then(
    ({ showPlayground }) => showPlayground(),
    () => document.body.append(element("p", { class: "notice", role: "alert" }, words.notLoaded)),
  );
} else showList();
