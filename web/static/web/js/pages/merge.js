// Asking a player who has logged in whether the guest's games are theirs.

import { guestHasHistory, mergeGuest } from "../data/merging.js";
import { accountSession } from "../data/session.js";
import { choose } from "../ui/dialogs.js";

export async function offerMerge() {
  const account = accountSession();
  if (!account || !(await guestHasHistory())) return;
  const question =
    "This browser has games played as a guest. Add them to your account only if they are yours: it cannot be undone. If you keep them apart, they are here again when you log out.";
  const labels = ["Add to my account", "Keep apart"];
  if ((await choose("Bring the guest’s games?", question, labels)) === labels[0]) {
    await mergeGuest(account);
  }
}
