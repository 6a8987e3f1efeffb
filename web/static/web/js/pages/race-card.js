// Races, as Today offers them.

import { tags } from "../ui/dom.js";
import { linkButton, note } from "../ui/parts.js";

const { a, div, h2, section } = tags;

export const raceCard = () =>
  section(
    { class: "panel race-card" },
    div(
      h2("Race"),
      note("Live, against a stranger, ", a({ href: "#/race" }, "friends or the computer"), "."),
    ),
    linkButton("Race now", "#/race?now", "primary"),
  );
