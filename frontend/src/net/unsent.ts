/** What every page does about all that earlier pages left unsent. */
import { get, isShutOut } from "./api";
import { boot } from "./boot";
import { forget, namesAfter } from "./kept";
import { resendOptions } from "./options";
import { keepDeviceReady } from "./upkeep";
import type { GameInfo } from "./wire";

/** With a game's id, the name under which its actions are kept. */
export const GAME = "game.";

/**
 * Actions wait for their own table, where the player sees them arrive. The server is asked whose
 * they are, since a guest who logs in takes another name and keeps their games.
 */
export function resumeUnsent(): void {
  resendOptions(boot().me.name);
  keepDeviceReady(boot().me);
  for (const id of namesAfter(GAME)) {
    get<GameInfo>(`/api/games/${id}`).then(
      ({ result }) => result && forget(GAME + id),
      (error) => isShutOut(error) && forget(GAME + id),
    );
  }
}
