import { plural, t } from "@lingui/core/macro";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { suitsInWords } from "../game/facts";
import type { Room } from "./room";

const LAYOUTS = {
  bicycle: t`Bicycle layout`,
  classic: t`classic layout`,
};

interface HeadingProps {
  room: Room;
  title: string;
  children?: ComponentChildren;
}

/** The top of every screen of a race: its title, its settings, and whatever has gone wrong. */
export function Heading({ room, title, children }: HeadingProps) {
  const { suits, layout, undo, minutes } = room.race.value;
  const remark = room.remark.value;
  const settings = [
    suitsInWords(suits),
    LAYOUTS[layout],
    undo ? t`undo allowed` : t`no undo`,
    plural({ count: minutes }, { one: "# minute", other: "# minutes" }),
  ];
  const notice = useRef<HTMLParagraphElement>(null);
  // The button that was refused may be far down a long list of players.
  useEffect(() => {
    if (remark) notice.current?.scrollIntoView({ block: "nearest" });
  }, [remark]);
  return (
    <div class="race-heading">
      <div>
        <h1 tabIndex={-1}>
          <span key={title}>{title}</span>
        </h1>
        <ul class="plain soft race-settings">
          {settings.map((setting) => (
            <li key={setting}>{setting}</li>
          ))}
        </ul>
      </div>
      {children}
      <p class="race-remark" role="status">
        {!room.online.value && t`Reconnecting…`}
      </p>
      <p class={remark?.fault ? "race-remark fault" : "race-remark"} role="alert" ref={notice}>
        {remark?.words}
      </p>
    </div>
  );
}
