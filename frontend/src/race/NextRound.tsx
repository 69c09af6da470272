/** The ways from one round into the next. */
import { t } from "@lingui/core/macro";
import type { Room } from "./room";

export function NextRound({ room }: { room: Room }) {
  const { rematch, status } = room.race.value;
  const finished = status === "finished";
  const raced = room.own.value;
  const seat = room.nextSeat.value;
  const news = seat
    ? t`You have a seat in the next round. Keep this page open: it takes you there.`
    : finished && rematch && t`A rematch is on offer.`;
  const again = rematch ? t`Join the rematch` : t`Rematch`;
  // A racer who is refused a seat can still watch.
  const mayWatch = finished && rematch && !seat && (!raced || room.remark.value?.fault);
  return (
    <div class="race-rematch">
      <p role="status">{news && <span key={news}>{news}</span>}</p>
      <div class="row">
        <button
          type="button"
          class={seat ? "button" : "button primary"}
          disabled={room.busy.value}
          onClick={() => (seat ? room.leaveNextRound() : room.joinNextRound())}
        >
          {seat ? t`Free my seat` : raced ? again : t`Play in the next round`}
        </button>
        {mayWatch && (
          <a class="button" href={`/race/${rematch}`}>
            {t`Watch the rematch`}
          </a>
        )}
        {finished && (
          <a class="button" href="/">
            {t`Home`}
          </a>
        )}
      </div>
    </div>
  );
}
