import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { text as panelText } from "../panels/text";
import type { Room } from "./room";
import { text } from "./text";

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
    panelText.suits(suits),
    text.layouts[layout],
    undo ? text.undo : text.noUndo,
    text.minutes(minutes),
  ];
  const notice = useRef<HTMLParagraphElement>(null);
  // The button that was refused may be far down a long list of players.
  useEffect(() => {
    if (remark) notice.current?.scrollIntoView({ block: "nearest" });
  }, [remark]);
  return (
    <div class="race-heading">
      <div>
        <h1 tabIndex={-1}>{title}</h1>
        <ul class="plain soft race-settings">
          {settings.map((setting) => (
            <li key={setting}>{setting}</li>
          ))}
        </ul>
      </div>
      {children}
      <p class="race-remark" role="status">
        {!room.online.value && text.reconnecting}
      </p>
      <p class={remark?.fault ? "race-remark fault" : "race-remark"} role="alert" ref={notice}>
        {remark?.words}
      </p>
    </div>
  );
}
