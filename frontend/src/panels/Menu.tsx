import type { DialogName, Game } from "../game/game";
import { text as gameText } from "../game/text";
import { Dialog } from "./Dialog";
import { Icon, type IconName } from "./Icon";
import { NewGame } from "./NewGame";
import { dealFacts, gameSubtitle, text } from "./text";

export function Menu({ game, onClose }: { game: Game; onClose(): void }) {
  const info = game.info.value;
  const open = (dialog: DialogName) => () => {
    game.dialog.value = dialog;
  };
  const item = (icon: IconName, label: string, run: () => void) => (
    <button type="button" class="button quiet" onClick={run}>
      <Icon name={icon} /> {label}
    </button>
  );
  return (
    <Dialog title={text.kinds[info.kind]} onClose={onClose}>
      <p class="sheet-note">{[gameSubtitle(info), ...dealFacts(info)].join(" · ")}</p>
      <div class="sheet-list menu">
        {info.kind !== "race" && (
          <NewGame like={info} class="button quiet">
            <Icon name="plus" />
          </NewGame>
        )}
        {game.inPlay && info.undo && item("restart", gameText.restart, open("restart"))}
        {game.inPlay && item("flag", gameText.giveUp, () => game.giveUp())}
        {item("options", text.options, open("options"))}
        {item("keys", text.keys, open("keys"))}
        <a class="button quiet" href="/rules">
          <Icon name="rules" /> {text.rules}
        </a>
        <a class="button quiet" href="/">
          <Icon name="home" /> {text.home}
        </a>
      </div>
    </Dialog>
  );
}
