// The parts of the Rules tab that depend on the board and the game.

import { byId, make, setText } from "./dom.js";
import { watch } from "./python.js";

watch("rules", ({ otherRule, edges, world, ending }) => {
  setText("other-rule", otherRule);
  byId("other-rule").hidden = !otherRule;
  setText("edges", `${edges} ${world}`);
  setText("ending", ending);
});

watch("gestures", (gestures) => {
  byId("buttons-help").hidden = !gestures.length;
  byId("gestures").replaceChildren(
    ...gestures.flatMap(({ name, meaning, inEditor }) => [
      make("dt", {}, name),
      make("dd", {}, inEditor ? `${meaning} (in the editor: ${inEditor})` : meaning),
    ]),
  );
});
