import { plural, t } from "@lingui/core/macro";
import type { Entry } from "../net/wire";
import { Icon } from "../ui/Icon";
import { asRunner, Name, nameOf } from "./Lane";
import type { Room } from "./room";

/** Who is in the lobby. */
export function Roster({ room }: { room: Room }) {
  const { players } = room.race.value;
  if (!players.length) return <p class="soft">{t`Nobody is here.`}</p>;
  return (
    <ul class="plain roster">
      {players.map((entry) => (
        <Seat key={entry.id} room={room} entry={entry} />
      ))}
    </ul>
  );
}

function Seat({ room, entry }: { room: Room; entry: Entry }) {
  const race = room.race.value;
  const own = room.own.value;
  const removable = own?.host && entry.id !== own.id && (entry.bot || !race.public);
  const facts = [
    entry.host && !race.public && t`host`,
    entry.bot && race.pacer && t`${{ moves: race.pacer }} moves a minute`,
    !entry.online && t`offline`,
    entry.score > 0 && plural({ count: entry.score }, { one: "# win", other: "# wins" }),
  ].filter(Boolean);
  return (
    <li data-online={entry.online}>
      <div>
        <Name {...asRunner(entry, own?.id)} />
        {facts.length > 0 && <span class="soft small">{facts.join(" · ")}</span>}
      </div>
      {!race.public && !entry.host && (
        <span class={entry.ready ? "small good" : "small soft"}>
          {entry.ready ? t`ready` : t`not ready`}
        </span>
      )}
      {removable && (
        <button
          type="button"
          class="button quiet"
          aria-label={t`Remove ${{ name: nameOf(entry) }}`}
          title={t`Remove ${{ name: nameOf(entry) }}`}
          onClick={() => (entry.bot ? room.setPacer(null) : room.remove(entry.id))}
        >
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}
