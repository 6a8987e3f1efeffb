// Who is offered the guided game.

import { allGames } from "./games.js";
import { currentStore, recall } from "./session.js";
import { device } from "./storage.js";

export const isNewcomer = () =>
  !device.read("knows-the-rules") &&
  !recall("stats")?.played &&
  !allGames(currentStore()).some(({ moves }) => moves.length);

/** For one who has won the guided game, or skipped it. */
export const stopOfferingLesson = () => device.write("knows-the-rules", true);
