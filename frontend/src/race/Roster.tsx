import type { Entry } from "../net/wire";
import { Icon } from "../panels/Icon";
import { asRunner, Name, nameOf } from "./Lane";
import type { Room } from "./room";
import { text } from "./text";

/** Who is in the lobby. */
export function Roster({ room }: { room: Room }) {
  const { players } = room.race.value;
  if (!players.length) return <p class="soft">{text.nobody}</p>;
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
    entry.host && !race.public && text.host,
    entry.bot && race.pacer && text.pace(race.pacer),
    !entry.online && text.offline,
    entry.score > 0 && text.wins(entry.score),
  ].filter(Boolean);
  return (
    <li data-online={entry.online}>
      <div>
        <Name {...asRunner(entry, own?.id)} />
        {facts.length > 0 && <span class="soft small">{facts.join(" · ")}</span>}
      </div>
      {!race.public && !entry.host && (
        <span class={entry.ready ? "small good" : "small soft"}>
          {entry.ready ? text.ready : text.notReady}
        </span>
      )}
      {removable && (
        <button
          type="button"
          class="button quiet"
          aria-label={text.remove(nameOf(entry))}
          title={text.remove(nameOf(entry))}
          onClick={() => (entry.bot ? room.setPacer(null) : room.remove(entry.id))}
        >
          <Icon name="close" />
        </button>
      )}
    </li>
  );
}
